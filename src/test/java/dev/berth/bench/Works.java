package dev.berth.bench;

import static dev.berth.bench.Shapes.ORDERS;
import static dev.berth.bench.Shapes.REVIEWS;
import static dev.berth.bench.Shapes.SPARSE;
import static dev.berth.bench.Shapes.TRIPS;
import static dev.berth.bench.Shapes.WIDE;

import dev.berth.bench.Target.Checked;
import dev.berth.bench.Target.Speed;
import dev.berth.bench.Target.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Every row of the table, with its target. Slow work takes a share of the rows, so that a whole run
 * stays short enough to repeat after each change.
 */
final class Works {
  private static final List<Shape> TUNED = List.of(TRIPS, ORDERS, REVIEWS);
  private static final int CLIENTS = 8;
  private static final int SMALL = 100;
  private static final Target NONE = new Target.None();

  static final List<SharedTarget> SHARED_TARGETS =
      List.of(
          new SharedTarget("The best append", names("append-"), SharedTarget::best, new Speed(2)),
          new SharedTarget(
              "New tables, geometric mean",
              names("new-"),
              SharedTarget::geometricMean,
              new Speed(2)));

  private final Rig rig;
  private final int rows;
  private final List<Work> works = new ArrayList<>();

  private Works(Rig rig, int rows) {
    this.rig = rig;
    this.rows = rows;
  }

  static List<Work> all(Rig rig, int rows, int runs) {
    Works all = new Works(rig, rows);
    all.addLargeFiles();
    all.addUntunedShapes();
    all.addSmallLoads();
    all.addCommandLine();
    all.addOtherDatabases(runs);
    all.addLeases();
    return all.works;
  }

  private void addLargeFiles() {
    for (Shape shape : TUNED) {
      add(
          "append-" + shape.name(),
          "Append; `\\copy`",
          new Speed(1.6),
          () -> file(shape, 1).append());
    }
    for (Shape shape : TUNED) {
      add(
          "new-" + shape.name(),
          "New table, types inferred; `\\copy` into the same types",
          NONE,
          () -> file(shape, 1).newTable());
    }
    add(
        "keyed",
        "Append orders to a table with a key; `\\copy`",
        new Speed(1.4),
        () -> file(ORDERS, 2).appendToKeyedTable());
    add(
        "idempotent",
        "Append orders with an `Idempotency-Key`; `\\copy`",
        NONE,
        () -> file(ORDERS, 2).appendWithIdempotencyKey());
    add(
        "replace",
        "Replace orders; `DELETE` and `\\copy`",
        new Speed(1.1),
        () -> file(ORDERS, 4).replace());
    add(
        "upsert",
        "Upsert orders, half of them new; `\\copy` to a staging table and `ON CONFLICT`",
        new Speed(1.1),
        () -> file(ORDERS, 4).upsert());
    add(
        "ndjson",
        "Append orders as NDJSON; `\\copy` of CSV",
        new Speed(1.5),
        () -> file(ORDERS, 2).appendNdjson());
    add(
        "parquet",
        "Append orders as Parquet; `\\copy` of CSV",
        new Speed(1.5),
        () -> file(ORDERS, 2).appendParquet());
    works.add(
        new Work(
            "xlsx",
            "Append orders as a workbook; python-calamine into `\\copy`",
            new Speed(2),
            () -> file(ORDERS, 2).appendXlsx(),
            Command.of("python3", "-c", "import python_calamine")));
    add(
        "tenfold",
        "Append orders; Berth with a tenth of them",
        new Time(11),
        () -> file(ORDERS, 1).tenfold());
  }

  private void addUntunedShapes() {
    add("shape-wide", "Append 200 columns; `\\copy`", NONE, () -> file(WIDE, 25).append());
    add(
        "shape-sparse",
        "Append 60 columns, 90% null; `\\copy`",
        NONE,
        () -> file(SPARSE, 4).append());
    add(
        "shape-quoted",
        "Append orders, all quoted; `\\copy`",
        NONE,
        () -> file(ORDERS, 4).appendQuoted());
    add(
        "shape-gzip",
        "Append orders in gzip; `zcat` into `\\copy`",
        NONE,
        () -> file(ORDERS, 4).appendGzip());
  }

  private void addSmallLoads() {
    add(
        "small-clients",
        "8 clients, one table, 100 rows and a key a load; a `psql` a load",
        new Speed(8),
        () -> small(SMALL, 20_000).byKeptConnections(CLIENTS));
    add(
        "small-wrapped",
        "The same; `psql` as the PATH has it, which on Debian is a wrapper",
        NONE,
        () -> small(SMALL, 20_000).withPsqlOnPath().byKeptConnections(CLIENTS));
    add(
        "small-100",
        "100 rows a load, a `curl` each; a `psql` each",
        NONE,
        () -> small(SMALL, 20_000).byCurl());
    add(
        "small-10000",
        "10,000 rows a load, a `curl` each; a `psql` each",
        NONE,
        () -> small(10_000, 100_000).byCurl());
  }

  private void addCommandLine() {
    add(
        "cli-large",
        "`berth load` of orders; `\\copy`",
        new Speed(1.2),
        () -> cli(rows).againstPsql());
    add(
        "cli-small",
        "`berth load` of orders; a JVM that prints one line",
        new Time(10),
        () -> cli(SMALL).againstBareJvm());
    add(
        "cli-together",
        "8 `berth load` at once on one table; the same in turn",
        new Speed(1),
        () -> cli(rows / 25).togetherAgainstInTurn(CLIENTS));
  }

  private void addOtherDatabases(int runs) {
    add(
        "mariadb",
        "Append trips to MariaDB; `LOAD DATA LOCAL INFILE`",
        new Speed(0.9),
        () -> MariaDbLoads.appendTrips(rig.mariaDb(), rows / 4));
    add(
        "embedded",
        "Append trips to H2; JDBC batches of parsed rows",
        new Speed(0.8),
        () -> EmbeddedLoads.append(rig, new Sample(TRIPS, rows / 10), runs));
  }

  private void addLeases() {
    add(
        "lease-cycle",
        "Acquire and release a lease, a round a row; ShedLock on database time",
        new Speed(1),
        () -> new LeaseRounds(rig).acquireAndRelease(Math.max(10, rows / 4000)));
    add(
        "lease-renew",
        "Renew 1,000 leases; ShedLock extending each",
        new Checked("one statement"),
        () -> new LeaseRounds(rig).renew(1000));
  }

  private void add(String name, String description, Target target, Supplier<Contest> contest) {
    works.add(new Work(name, description, target, contest, null));
  }

  private FileLoads file(Shape shape, int divisor) {
    return new FileLoads(rig.postgres(), new Sample(shape, rows / divisor));
  }

  private SmallLoads small(int size, int divisor) {
    return new SmallLoads(rig.postgres(), new Sample(ORDERS, size), Math.max(2, rows / divisor));
  }

  private CliLoads cli(int size) {
    return new CliLoads(rig.postgres(), new Sample(ORDERS, size));
  }

  private static List<String> names(String prefix) {
    return TUNED.stream().map(shape -> prefix + shape.name()).toList();
  }
}
