package dev.berth.ledger;

import static java.util.stream.Collectors.joining;

import dev.berth.access.Sender;
import dev.berth.table.TableName;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import dev.berth.wire.StoredOptions;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The mapping between a {@link LoadRecord} and the columns of {@code berth_load}. */
final class LoadColumns {
  /** A column, and the value that a record gives it. */
  record Mapping(String name, Function<LoadRecord, @Nullable Object> value) {}

  /**
   * The JSON in the column {@code report}.
   *
   * @param once see {@link LoadKey#ofContent}
   * @param replayed whether this background load was skipped when its turn came
   */
  public record Report(
      List<Load.Column> columns,
      List<String> notes,
      @Nullable String sha256,
      boolean once,
      boolean replayed) {
    private static final Report NONE = new Report(List.of(), List.of(), null, false, false);
  }

  /** The columns that change while a load runs. */
  static final List<Mapping> STATE =
      List.of(
          new Mapping("status", r -> r.status().toString()),
          new Mapping("key_hash", r -> holdsKey(r) ? r.spec().key().hash() : null),
          new Mapping("fingerprint", r -> r.hashes().fingerprint()),
          new Mapping("rows_read", r -> r.outcome().rowsRead()),
          new Mapping("rows_loaded", r -> r.outcome().rowsLoaded()),
          new Mapping("rows_rejected", r -> r.outcome().rowsRejected()),
          new Mapping("bytes", r -> r.bytes().total()),
          new Mapping("bytes_read", r -> r.bytes().read()),
          new Mapping("remaining_millis", r -> r.bytes().remaining().toMillis()),
          new Mapping("table_created", r -> r.outcome().tableCreated()),
          new Mapping("report", LoadColumns::report),
          new Mapping("error", r -> r.error() == null ? null : Json.ascii(r.error())),
          new Mapping(
              "finished_at", r -> r.finishedAt() == null ? null : r.finishedAt().toEpochMilli()));

  /** The columns that an attempt leaves as they are. */
  private static final List<Mapping> FIXED =
      List.of(
          new Mapping("id", LoadRecord::id),
          new Mapping("batch_id", r -> r.spec().batchId()),
          new Mapping("table_schema", r -> r.spec().table().schema()),
          new Mapping("table_name", r -> r.spec().table().name()),
          new Mapping("lease_name", r -> r.spec().table().leaseName()),
          new Mapping("options", r -> r.options().toQuery()),
          new Mapping("content_type", r -> r.spec().contentType()),
          new Mapping("token_name", r -> r.spec().sender().tokenName()),
          new Mapping("may_alter", r -> r.spec().sender().mayAlter()),
          new Mapping("background", r -> r.spec().background()),
          new Mapping("attempts", LoadRecord::attempts),
          new Mapping("created_at", r -> r.spec().createdAt().toEpochMilli()));

  static final List<Mapping> ALL = Stream.concat(STATE.stream(), FIXED.stream()).toList();

  /** A load that has committed still counts as running until its new table has its name. */
  static final String SELECT =
      "select %s, exists (select 1 from berth_hidden h where h.load_id = l.id and h.decided) as unnamed from berth_load l where "
          .formatted(names(ALL, ", "));

  private LoadColumns() {}

  static String names(List<Mapping> columns, String between) {
    return columns.stream().map(Mapping::name).collect(joining(between));
  }

  /** The values of these columns, followed by further arguments of a statement. */
  static @Nullable Object[] values(List<Mapping> columns, LoadRecord record, Object... more) {
    @Nullable Object[] values = new Object[columns.size() + more.length];
    for (int i = 0; i < columns.size(); i++) {
      values[i] = columns.get(i).value().apply(record);
    }
    System.arraycopy(more, 0, values, columns.size(), more.length);
    return values;
  }

  /** Reads a row of {@link #SELECT}. */
  static LoadRecord read(ResultSet row, Function<TableName, String> labels) throws SQLException {
    StoredOptions options = StoredOptions.read(row.getString("options"));
    String json = row.getString("report");
    Report report = json == null ? Report.NONE : Json.read(Report.class, json);
    TableName table = new TableName(row.getString("table_schema"), row.getString("table_name"));
    String keyHash = row.getString("key_hash");
    Status status =
        row.getBoolean("unnamed")
            ? Status.RUNNING
            : Status.valueOf(row.getString("status").toUpperCase(Locale.ROOT));
    String error = row.getString("error");
    return new LoadRecord(
        new LoadSpec(
            row.getString("id"),
            row.getString("batch_id"),
            table,
            labels.apply(table),
            options.known(),
            row.getString("content_type"),
            new Sender(row.getString("token_name"), row.getBoolean("may_alter")),
            new LoadKey(keyHash, Stream.ofNullable(keyHash).toList(), report.once()),
            row.getBoolean("background"),
            Instant.ofEpochMilli(row.getLong("created_at"))),
        options,
        row.getInt("attempts"),
        status,
        report.replayed(),
        new Outcome(
            row.getLong("rows_read"),
            row.getLong("rows_loaded"),
            row.getLong("rows_rejected"),
            row.getBoolean("table_created"),
            report.columns(),
            report.notes(),
            null),
        new LoadRecord.Bytes(
            row.getLong("bytes"),
            row.getLong("bytes_read"),
            Duration.ofMillis(row.getLong("remaining_millis"))),
        new BodyHashes(report.sha256(), row.getString("fingerprint")),
        error == null ? null : Json.read(Problem.class, error),
        status.finished() ? Instant.ofEpochMilli(row.getLong("finished_at")) : null);
  }

  /** A direct load takes its key only by committing, so that no crash can leave a key taken. */
  private static boolean holdsKey(LoadRecord record) {
    return record.status() == Status.SUCCEEDED
        || (record.spec().background() && !record.status().finished());
  }

  private static @Nullable String report(LoadRecord record) {
    if (record.status() != Status.SUCCEEDED && !record.spec().background()) {
      return null;
    }
    return Json.ascii(
        new Report(
            record.outcome().columns(),
            record.outcome().notes(),
            record.hashes().sha256(),
            record.spec().key().ofContent(),
            record.replayed()));
  }
}
