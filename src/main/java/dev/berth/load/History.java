package dev.berth.load;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toMap;

import dev.berth.database.Session;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import dev.berth.wire.StoredOptions;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the records of loads. {@link Records} writes them. */
public final class History {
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

  /** A load that has committed still counts as running until its new table has its name. */
  private static final String SELECT =
      """
      select id, seq, table_schema, table_name, options, content_type, token_name, may_alter, key_hash,
        fingerprint, status, attempts, rows_read, rows_loaded, rows_rejected, bytes, bytes_read,
        table_created, report, error, created_at, finished_at,
        exists (select 1 from berth_hidden h where h.load_id = l.id and h.decided) as unnamed
      from berth_load l where\s""";

  private final Tables tables;

  public History(Tables tables) {
    this.tables = tables;
  }

  public Optional<Stored> find(Session session, String id) {
    return session.first(SELECT + "id = ?", this::read, id);
  }

  public List<Stored> findAll(Session session, List<String> ids) {
    String each = Session.placeholders(ids.size());
    return session.query(
        SELECT + "id in (" + each + ") order by updated_at, seq", this::read, ids.toArray());
  }

  /** Newest first. */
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
      conditions.add(
          "(token_name = ?" + " or lease_name like ? escape '!'".repeat(patterns.size()) + ")");
      arguments.add(filter.scope().tokenName());
      patterns.forEach(glob -> arguments.add(glob.replaceAll("[!%_]", "!$0").replace('*', '%')));
    }
    if (filter.after() != null) {
      List<Long> place = cursor(filter.after());
      conditions.add("created_at <= ? and (created_at < ? or seq < ?)");
      arguments.addAll(List.of(place.get(0), place.get(0), place.get(1)));
    }
    List<Stored> found =
        session.query(
            "%s%s order by created_at desc, seq desc limit %s"
                .formatted(SELECT, String.join(" and ", conditions), filter.limit() + 1),
            this::read,
            arguments.toArray());
    return new Load.Page(
        found.stream().limit(filter.limit()).map(Stored::load).toList(),
        found.size() > filter.limit() ? found.get(filter.limit() - 1).cursor() : null);
  }

  /** The records that hold these keys, in the order of the keys. */
  List<Stored> findByKeys(Session session, List<String> keyHashes) {
    String each = Session.placeholders(keyHashes.size());
    return session
        .query(SELECT + "key_hash in (" + each + ")", this::read, keyHashes.toArray())
        .stream()
        .sorted(comparingInt(stored -> keyHashes.indexOf(stored.order().keyHash())))
        .toList();
  }

  /** The id of the record that holds each of these keys, where one does. */
  Map<String, String> idsByKey(Session session, List<String> keyHashes) {
    String each = Session.placeholders(keyHashes.size());
    return session
        .query(
            "select key_hash, id from berth_load where key_hash in (" + each + ")",
            row -> Map.entry(row.getString(1), row.getString(2)),
            keyHashes.toArray())
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Whether a background load that may remove rows is waiting for a table, or running. */
  boolean queuesMoreThanAppends(Session session, TableName table) {
    return session
        .query(
            "select options from berth_load where lease_name = ? and finished_at is null"
                + " and background and options like '%mode=%'",
            row -> StoredOptions.read(row.getString(1)).mode(), table.leaseName())
        .stream()
        .anyMatch(mode -> !mode.equals(Mode.APPEND.toString()));
  }

  /** How long the load that runs on a table said it would still take. */
  Duration remaining(Session session, String leaseName) {
    return session.one(
        "select max(remaining_millis) from berth_load"
            + " where lease_name = ? and finished_at is null and status = 'running'",
        row -> Duration.ofMillis(row.getLong(1)),
        leaseName);
  }

  private static List<Long> cursor(String text) {
    if (!text.matches("[0-9]{1,18}-[0-9]{1,18}")) {
      throw new Refusal(Code.BAD_REQUEST, "The option after must be the next of an earlier page.");
    }
    String[] parts = text.split("-", 2);
    return List.of(Long.valueOf(parts[0]), Long.valueOf(parts[1]));
  }

  private Stored read(ResultSet row) throws SQLException {
    StoredOptions options = StoredOptions.read(row.getString("options"));
    String json = row.getString("report");
    Stored.Report report = json == null ? Stored.Report.NONE : Json.read(Stored.Report.class, json);
    Order order =
        new Order(
            new TableName(row.getString("table_schema"), row.getString("table_name")),
            options.known(),
            new Sender(row.getString("token_name"), row.getBoolean("may_alter")),
            row.getString("content_type"),
            row.getString("key_hash"),
            Stream.ofNullable(row.getString("key_hash")).toList(),
            report.once());
    Status status =
        row.getBoolean("unnamed")
            ? Status.RUNNING
            : Status.valueOf(row.getString("status").toUpperCase(Locale.ROOT));
    String error = row.getString("error");
    Load load =
        new Load(
            row.getString("id"),
            tables.display(order.table()),
            options.mode(),
            status,
            report.replayed(),
            false,
            row.getInt("attempts"),
            row.getLong("rows_read"),
            row.getLong("rows_loaded"),
            row.getLong("rows_rejected"),
            row.getLong("bytes"),
            row.getLong("bytes_read"),
            row.getBoolean("table_created"),
            order.options().text(LoadOption.FILE_NAME).orElse(null),
            order.sender().tokenName(),
            time(row, "created_at"),
            status.finished() ? time(row, "finished_at") : null,
            report.columns(),
            report.notes(),
            null,
            error == null ? null : Json.read(Problem.class, error));
    String cursor = row.getLong("created_at") + "-" + row.getLong("seq");
    return new Stored(
        load, order, options.unknown(), row.getString("fingerprint"), report.sha256(), cursor);
  }

  private static String time(ResultSet row, String column) throws SQLException {
    return Instant.ofEpochMilli(row.getLong(column)).toString();
  }
}
