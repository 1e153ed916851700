package dev.berth.distribution;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Cli;
import dev.berth.testing.Forms;
import dev.berth.wire.Batch;
import dev.berth.wire.Json;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The nightly refresh of three tables that refer to each other. */
interface RefreshContract extends RealNode {
  /** Every row carries its night, so a mix of two nights has more than one, or loses rows. */
  String NIGHTS =
      "select count(*), min(c.night), max(c.night), min(o.night), max(o.night), min(l.night), max(l.night)"
          + " from order_lines l join orders o on o.id = l.parent join customers c on c.id = o.parent";

  int ROWS = 2000;

  private static String file(int night, boolean hasParent) {
    return (hasParent ? "id,night,parent\n" : "id,night\n")
        + IntStream.range(night * ROWS, (night + 1) * ROWS)
            .mapToObj(id -> id + "," + night + (hasParent ? "," + id : "") + "\n")
            .collect(joining());
  }

  private static List<String> parts(int night, String lastRow) {
    return List.of(
        Forms.part("orders", "orders.csv", file(night, true)),
        Forms.part("customers", "customers.csv", file(night, false)),
        Forms.part("order_lines", "order_lines.csv", file(night, true) + lastRow));
  }

  private static List<String> whole(int night) {
    List<String> row = new ArrayList<>(List.of(String.valueOf(ROWS)));
    row.addAll(Collections.nCopies(6, String.valueOf(night)));
    return row;
  }

  @Test
  default void threeTablesAreRefreshedAsOne() throws IOException {
    createForBerth(
        "create table customers (id bigint primary key, night int)",
        "create table orders (id bigint primary key, night int, parent bigint not null, foreign key (parent) references customers (id))",
        "create table order_lines (id bigint primary key, night int, parent bigint not null, foreign key (parent) references orders (id) on delete cascade)");
    api().batchMeanwhile("mode=replace", parts(1, "")).join().as(Batch.class);
    AtomicBoolean refreshing = new AtomicBoolean(true);
    CompletableFuture<Set<List<String>>> seen =
        CompletableFuture.supplyAsync(() -> read(refreshing), task -> new Thread(task).start());
    try {
      api().batchMeanwhile("mode=replace", parts(2, "")).join().as(Batch.class);
      refreshByCommand(3);
      String id = Json.read(Batch.class, refreshByCommand(4, "--async", "--json")).id();
      assertThat(Cli.run(api().base().toString(), "status", "--wait", id).out())
          .contains("Committed 6,000 rows in 3 tables");

      Problem problem = api().batchMeanwhile("mode=replace", parts(5, "1,5,1\n")).join().problem();

      assertThat(List.of(problem.code(), problem.table(), problem.file()))
          .containsExactly("CONSTRAINT_VIOLATION", "order_lines", "order_lines.csv");
      assertThat(api().get("v1/loads/" + problem.loadId()).as(Batch.class).status())
          .isEqualTo(Status.FAILED);
    } finally {
      refreshing.set(false);
    }
    assertThat(seen.join())
        .isNotEmpty()
        .isSubsetOf(List.of(whole(1), whole(2), whole(3), whole(4)));
    assertThat(database().rows(NIGHTS)).containsExactly(whole(4));
  }

  private String refreshByCommand(int night, String... more) throws IOException {
    Path export = Path.of(Cli.file("customers.csv", file(night, false))).getParent();
    Files.writeString(export.resolve("orders.csv"), file(night, true));
    Files.writeString(export.resolve("order_lines.csv"), file(night, true));
    Stream<String> command = Stream.of("load", "--atomic", export.toString(), "--mode", "replace");
    Cli.Result result =
        Cli.run(
            api().base().toString(),
            Stream.concat(command, Stream.of(more)).toArray(String[]::new));
    assertThat(result.exit()).as(result.err()).isZero();
    return result.out();
  }

  private Set<List<String>> read(AtomicBoolean refreshing) {
    Set<List<String>> seen = new HashSet<>();
    do {
      seen.addAll(database().rows(NIGHTS));
      LockSupport.parkNanos(10_000_000);
    } while (refreshing.get());
    return seen;
  }
}
