package dev.berth.cli;

import dev.berth.wire.Load;
import java.util.StringJoiner;

/** What has become of the files of one run so far. */
final class Totals {
  private final int files;
  private int loaded;
  private int skipped;
  private int queued;
  private int failed;
  private long rows;
  private long rejected;
  private boolean dryRun;

  Totals(int files) {
    this.files = files;
  }

  void add(Load load) {
    dryRun = load.dryRun();
    if (!load.status().finished()) {
      queued++;
    } else if (load.replayed()) {
      skipped++;
    } else {
      loaded++;
      rows += load.rowsLoaded();
      rejected += load.rowsRejected();
    }
  }

  void addFailure() {
    failed++;
  }

  /** Such as "Of 300 files: 149 loaded (14,900 rows), 1 failed, 150 not sent." */
  @Override
  public String toString() {
    String counts = Wording.rows(rows) + (rejected == 0 ? "" : ", " + rejected + " rejected");
    StringJoiner parts = new StringJoiner(", ", "Of " + Wording.count(files, "file") + ": ", ".");
    add(parts, loaded, (dryRun ? "would load (" : "loaded (") + counts + ")");
    add(parts, queued, "queued");
    add(parts, skipped, "skipped");
    add(parts, failed, "failed");
    add(parts, files - loaded - queued - skipped - failed, "not sent");
    return parts.toString();
  }

  private static void add(StringJoiner parts, int count, String what) {
    if (count > 0) {
      parts.add(count + " " + what);
    }
  }
}
