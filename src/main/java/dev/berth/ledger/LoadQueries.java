package dev.berth.ledger;

import dev.berth.catalog.Tables;
import dev.berth.database.Session;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the records of loads. {@link LoadStore} writes them. */
public final class LoadQueries {
  /**
   * Which records to list.
   *
   * @param after the {@code next} of the page before
   */
  public record Filter(
      @Nullable TableName table,
      @Nullable Status status,
      @Nullable Scope scope,
      @Nullable String after,
      int limit) {}

  /** The loads of one token, and those into tables whose lease name matches a {@code *} pattern. */
  public record Scope(String tokenName, List<String> tables) {}

  /** Takes the two sides of a token's table pattern. */
  private static final String IN_SCOPE =
      " or left(lease_name, position('.' in lease_name) - 1) like ? escape '!'"
          + " and substring(lease_name from position('.' in lease_name) + 1) like ? escape '!'";

  private static final String SIZES =
      """
      select id, created_at, seq,
        coalesce(octet_length(report), 0) + coalesce(octet_length(error), 0) + octet_length(options)
      from berth_load where\s""";

  private static final String NEWEST_FIRST = " order by created_at desc, seq desc";

  /** Only PostgreSQL can tell the length of a text without reading it. */
  private static final int SIZES_PER_QUERY = 64;

  /** A record's place in the history, and about how large it is as JSON. */
  private record Size(String id, String cursor, long bytes) {
    private static final int FIXED_FIELDS = 450;

    static Size read(ResultSet row) throws SQLException {
      return new Size(
          row.getString(1), row.getLong(2) + "-" + row.getLong(3), row.getLong(4) + FIXED_FIELDS);
    }
  }

  private final Tables tables;

  public LoadQueries(Tables tables) {
    this.tables = tables;
  }

  public Optional<LoadRecord> find(Session session, String id) {
    return session.first(LoadColumns.SELECT + "id = ?", this::read, id);
  }

  /** The records of a batch, its first load first; none if there is no such batch. */
  public List<LoadRecord> batch(Session session, String batchId) {
    return session.query(LoadColumns.SELECT + "batch_id = ? order by seq", this::read, batchId);
  }

  /** The records of the request that a load came with: its batch, or itself alone. */
  public List<LoadRecord> request(Session session, LoadRecord load) {
    String batchId = load.spec().batchId();
    return batchId == null ? List.of(load) : batch(session, batchId);
  }

  /** Hands over records in the order in which they changed, holding a page of them at a time. */
  void forEach(Session session, List<String> ids, Consumer<LoadRecord> action) {
    String order = " order by updated_at, seq";
    List<Size> sizes = session.query(SIZES + among(ids) + order, Size::read, ids.toArray());
    while (!sizes.isEmpty()) {
      List<String> page = firstPage(sizes, sizes.size());
      session
          .query(LoadColumns.SELECT + among(page) + order, this::read, page.toArray())
          .forEach(action);
      sizes = sizes.subList(page.size(), sizes.size());
    }
  }

  /** Newest first. The page ends before its limit if its records are large. */
  public Load.Page page(Session session, Filter filter) {
    List<String> conditions = new ArrayList<>(List.of("1 = 1"));
    List<Object> arguments = new ArrayList<>();
    if (filter.table() != null) {
      conditions.add("lease_name = ?");
      arguments.add(filter.table().leaseName());
    }
    if (filter.status() != null) {
      conditions.add(
          filter.status().finished() ? "status = ?" : "status = ? and finished_at is null");
      arguments.add(filter.status().toString());
    }
    if (filter.scope() != null) {
      List<String> patterns = filter.scope().tables();
      conditions.add("(token_name = ?" + IN_SCOPE.repeat(patterns.size()) + ")");
      arguments.add(filter.scope().tokenName());
      for (String glob : patterns) {
        arguments.addAll(
            List.of(glob.replaceAll("[!%_]", "!$0").replace('*', '%').split("\\.", 2)));
      }
    }
    String where = String.join(" and ", conditions);
    List<Size> sizes = sizes(session, where, arguments, filter);
    List<String> ids = firstPage(sizes, filter.limit());
    if (ids.isEmpty()) {
      return new Load.Page(List.of(), null);
    }
    arguments.addAll(ids);
    return new Load.Page(
        session.query(
            LoadColumns.SELECT + where + " and " + among(ids) + NEWEST_FIRST,
            row -> read(row).toLoad(),
            arguments.toArray()),
        sizes.size() > ids.size() ? sizes.get(ids.size() - 1).cursor() : null);
  }

  /** The sizes of a page's records and, if there is any, of at least one more. */
  private static List<Size> sizes(
      Session session, String where, List<Object> arguments, Filter filter) {
    List<Size> sizes = new ArrayList<>();
    String after = filter.after();
    while (true) {
      List<Object> all = new ArrayList<>(arguments);
      String sql = SIZES + where;
      if (after != null) {
        List<Long> place = cursor(after);
        sql += " and created_at <= ? and (created_at < ? or seq < ?)";
        all.addAll(List.of(place.get(0), place.get(0), place.get(1)));
      }
      int wanted = Math.min(SIZES_PER_QUERY, filter.limit() + 1 - sizes.size());
      List<Size> more =
          session.query(sql + NEWEST_FIRST + " limit " + wanted, Size::read, all.toArray());
      sizes.addAll(more);
      if (more.size() < wanted || firstPage(sizes, filter.limit()).size() < sizes.size()) {
        return sizes;
      }
      after = more.get(wanted - 1).cursor();
    }
  }

  /** The ids of as many of the first records as a page holds. */
  private static List<String> firstPage(List<Size> sizes, int limit) {
    List<String> ids = new ArrayList<>();
    long bytes = 0;
    for (Size size : sizes) {
      bytes += size.bytes();
      if (ids.size() == limit || (bytes > Load.Page.MOST_BYTES && !ids.isEmpty())) {
        break;
      }
      ids.add(size.id());
    }
    return ids;
  }

  private static String among(List<String> ids) {
    return "id in (" + Session.placeholders(ids.size()) + ")";
  }

  /** The records that hold any of these keys. */
  public List<LoadRecord> findByKeys(Session session, List<String> keyHashes) {
    String among = "key_hash in (" + Session.placeholders(keyHashes.size()) + ")";
    return keyHashes.isEmpty()
        ? List.of()
        : session.query(LoadColumns.SELECT + among, this::read, keyHashes.toArray());
  }

  public boolean hasStatus(Session session, String id, Status status) {
    return find(session, id).filter(record -> record.status() == status).isPresent();
  }

  private static List<Long> cursor(String text) {
    if (!text.matches("[0-9]{1,18}-[0-9]{1,18}")) {
      throw new Refusal(Code.BAD_REQUEST, "The option after must be the next of an earlier page.");
    }
    String[] parts = text.split("-", 2);
    return List.of(Long.valueOf(parts[0]), Long.valueOf(parts[1]));
  }

  private LoadRecord read(ResultSet row) throws SQLException {
    return LoadColumns.read(row, tables::display);
  }
}
