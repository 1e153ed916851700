package dev.berth.cli;

import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A load in words. */
final class LoadReport {
  private LoadReport() {}

  /** One line on the outcome, then whatever the user should know or do. */
  static List<String> lines(Load load) {
    List<String> details = new ArrayList<>();
    if (load.error() != null) {
      String lead = load.status().finished() ? "" : "The last attempt failed: ";
      details.add(lead + Wording.of(load.error()));
    }
    load.notes().forEach(note -> details.add("Note: " + note));
    if (load.rowsRejected() > 0) {
      details.add("Rejected " + Wording.rows(load.rowsRejected()) + ": berth rejects " + load.id());
    }
    if (!load.status().finished()) {
      details.add("Follow it: berth status --wait " + load.id());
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

  /** Whether the rows are in the table, or on their way there. */
  static boolean succeeded(Load load) {
    return load.status() != Status.FAILED && load.status() != Status.CANCELLED;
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
