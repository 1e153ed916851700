package dev.berth.cli;

import dev.berth.wire.Batch;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A load or a batch in words. */
final class LoadReport {
  private LoadReport() {}

  /** One line on the outcome, then whatever the user should know or do. */
  static List<String> lines(Load load) {
    return lines(load, state(load, load.id()));
  }

  private static List<String> lines(Load load, List<String> state) {
    List<String> details = new ArrayList<>(state);
    load.notes().forEach(note -> details.add("Note: " + note));
    if (load.rowsRejected() > 0) {
      details.add("Rejected " + Wording.rows(load.rowsRejected()) + ": berth rejects " + load.id());
    }
    if (load.dryRun() || (load.tableCreated() && !load.replayed())) {
      details.addAll(columns(load));
    }
    if (load.preview() != null && !load.preview().isEmpty()) {
      List<String> names = load.columns().stream().map(Load.Column::name).toList();
      details.add("");
      details.addAll(TextTable.ofValues(names, load.preview()).lines());
    }
    List<String> lines = new ArrayList<>(List.of(headline(load)));
    details.forEach(detail -> lines.add(detail.isEmpty() ? "" : "  " + detail));
    return lines;
  }

  static String headline(Load load) {
    String file = load.fileName() == null ? "" : load.fileName() + ": ";
    return file + outcome(load) + " (load " + load.id() + ", " + load.status() + ")";
  }

  /** Each load, and then what holds for them all. */
  static List<String> lines(Batch batch) {
    List<String> lines = new ArrayList<>();
    batch.loads().forEach(load -> lines.addAll(lines(load, List.of())));
    lines.add(headline(batch));
    batch.loads().stream()
        .filter(load -> load.error() != null || !load.status().finished())
        .findFirst()
        .ifPresent(load -> state(load, batch.id()).forEach(line -> lines.add("  " + line)));
    return lines;
  }

  static String headline(Batch batch) {
    long rows = batch.loads().stream().mapToLong(Load::rowsLoaded).sum();
    String tables = Wording.count(batch.loads().size(), "table");
    String outcome;
    if (batch.status() != Status.SUCCEEDED) {
      outcome = "A batch for " + tables;
    } else if (batch.loads().get(0).dryRun()) {
      outcome = "Dry run: would have committed " + Wording.rows(rows) + " in " + tables;
    } else {
      outcome =
          (batch.replayed() ? "Skipped: already committed " : "Committed ")
              + Wording.rows(rows)
              + " in "
              + tables;
    }
    return outcome + " (batch " + batch.id() + ", " + batch.status() + ")";
  }

  /** Why it failed, and how to follow it if it goes on. */
  private static List<String> state(Load load, String id) {
    List<String> lines = new ArrayList<>();
    if (load.error() != null) {
      String lead = load.status().finished() ? "" : "The last attempt failed: ";
      lines.add(lead + Wording.of(load.error()));
    }
    if (!load.status().finished()) {
      lines.add("Follow it: berth status --wait " + id);
    }
    return lines;
  }

  private static String outcome(Load load) {
    return switch (load.status()) {
      case QUEUED -> "waiting for its turn at " + load.table();
      case RUNNING ->
          Wording.progress(load.bytesRead(), load.bytes())
              + ", "
              + Wording.rows(load.rowsRead())
              + " read for "
              + load.table();
      case SUCCEEDED -> success(load);
      case FAILED, CANCELLED -> "nothing loaded into " + load.table();
    };
  }

  private static String success(Load load) {
    if (load.replayed() && load.rowsRead() == 0 && load.rowsLoaded() == 0) {
      return "skipped, already loaded into " + load.table();
    }
    String rows = Wording.rows(load.rowsLoaded());
    String table = (load.tableCreated() ? "the new table " : "") + load.table();
    String done =
        switch (Objects.requireNonNullElse(load.mode(), "append")) {
          case "append" -> "loaded " + rows + " into " + table;
          case "replace" -> "replaced the rows of " + table + " with " + rows;
          case "upsert" -> "upserted " + rows + " into " + table;
          case "delete" -> "deleted " + rows + " from " + table;
          default -> "applied " + rows + " to " + table + " in the mode " + load.mode();
        };
    if (load.dryRun()) {
      return "dry run, would have " + done;
    }
    return load.replayed() ? "skipped, already " + done : done;
  }

  private static List<String> columns(Load load) {
    if (load.columns().isEmpty()) {
      return List.of();
    }
    TextTable grid = new TextTable("COLUMN", "TYPE", "FROM");
    load.columns().forEach(column -> grid.add(column.name(), column.type(), column.source()));
    return grid.lines();
  }
}
