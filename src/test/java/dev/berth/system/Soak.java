package dev.berth.system;

import static dev.berth.testing.Programs.unchecked;
import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.Deadline;
import dev.berth.testing.Api;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Code;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Eight writers with keys, and what the cluster has told them. */
final class Soak implements AutoCloseable {
  /** The last has no rows until a load creates it, and a new one takes its place every so often. */
  private static final List<String> TABLES = List.of("soak_a", "soak_b", "soak_new");

  private static final int WRITERS = 8;
  private static final int MOST_LOADS_EACH = 50_000;

  /** One load: rows 1 to {@code size}, each carrying its number and its size. */
  private record Sent(int number, String table, int size, boolean background) {
    String file() {
      StringBuilder file = new StringBuilder("load_number,row_number,size\n");
      IntStream.rangeClosed(1, size)
          .forEach(row -> file.append(number + "," + row + "," + size + "\n"));
      return file.toString();
    }
  }

  private final List<Api> nodes;
  private final ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
  private final List<CompletableFuture<Void>> writers;
  private final AtomicInteger numbers = new AtomicInteger();
  private final AtomicInteger replays = new AtomicInteger();
  private final Map<Sent, String> acknowledged = new ConcurrentHashMap<>();
  private final Set<Sent> abandoned = ConcurrentHashMap.newKeySet();
  private volatile boolean done;

  Soak(List<Api> nodes, long seed) {
    this.nodes = nodes;
    writers =
        IntStream.range(0, WRITERS)
            .mapToObj(
                i ->
                    CompletableFuture.runAsync(
                        () -> write(new Random(seed * WRITERS + i)), threads))
            .toList();
  }

  int acknowledged() {
    return acknowledged.size();
  }

  /**
   * Lets the writers finish, checks the tables against what they were told, and sums the run up.
   */
  String verify(TestDatabase database) {
    done = true;
    writers.forEach(CompletableFuture::join);
    until(
        () ->
            database.count("berth_load where finished_at is null") + database.count("berth_hidden")
                == 0);
    Map<Integer, List<String>> stored = new HashMap<>();
    for (String table :
        database.column("select tablename from pg_tables where tablename like 'soak%'")) {
      for (List<String> load :
          database.rows(
              "select load_number, count(*), count(distinct row_number), max(size) from "
                  + table
                  + " group by 1")) {
        assertThat(load.subList(1, 4))
            .as("load %s in %s", load.get(0), table)
            .containsOnly(load.get(3));
        assertThat(stored.put(Integer.valueOf(load.get(0)), load)).isNull();
      }
    }
    Set<String> succeeded =
        Set.copyOf(database.column("select id from berth_load where status = 'succeeded'"));
    acknowledged.forEach(
        (sent, id) -> {
          assertThat(succeeded.contains(id)).as("%s succeeded", sent).isTrue();
          assertThat(stored.containsKey(sent.number())).as("%s is there", sent).isTrue();
        });
    assertThat(stored).hasSameSizeAs(succeeded);
    assertThat(database.count("pg_tables where tablename like 'berth_new%'")).isZero();
    return "%d loads acknowledged (%d in the background, %d by a replay), %d rows, %d loads abandoned"
        .formatted(
            acknowledged.size(),
            acknowledged.keySet().stream().filter(Sent::background).count(),
            replays.get(),
            acknowledged.keySet().stream().mapToLong(Sent::size).sum(),
            abandoned.size());
  }

  @Override
  public void close() {
    done = true;
    threads.shutdownNow();
  }

  private void write(Random random) {
    for (int i = 0; i < MOST_LOADS_EACH && !done; i++) {
      int number = numbers.incrementAndGet();
      String table = TABLES.get(random.nextInt(TABLES.size())).replace("new", "new" + number / 100);
      int size = random.nextInt(25) == 0 ? random.nextInt(20_000, 200_000) : random.nextInt(1, 300);
      send(new Sent(number, table, size, random.nextInt(4) == 0), random);
      pause(random.nextInt(400));
    }
  }

  /** Tries node after node, impatiently, so that retries overlap attempts that are still alive. */
  private void send(Sent sent, Random random) {
    String file = sent.file();
    String[] headers = {
      "Idempotency-Key", "k" + sent.number(), "Prefer", sent.background() ? "respond-async" : "none"
    };
    for (Deadline patience = Deadline.after(Duration.ofMinutes(5)); !patience.passed(); ) {
      Optional<Api.Answer> answer =
          nodes
              .get(random.nextInt(nodes.size()))
              .postMeanwhile(sent.table() + "?lock_wait=2", file, headers)
              .orTimeout(3, TimeUnit.SECONDS)
              .handle((answered, broken) -> Optional.ofNullable(answered))
              .join();
      if (answer.isPresent() && answer.get().status() < 300) {
        acknowledged.put(sent, answer.get().load().id());
        replays.addAndGet(answer.get().load().replayed() ? 1 : 0);
        return;
      }
      answer.ifPresent(
          refused ->
              assertThat(Code.valueOf(refused.problem().code()).retryable())
                  .as(refused.body())
                  .isTrue());
      if (random.nextInt(100) == 0) {
        abandoned.add(sent);
        return;
      }
      pause(random.nextInt(200));
    }
    throw new AssertionError(sent + " was never acknowledged");
  }

  /** Paces the run. Nothing that is checked depends on it. */
  static void pause(int millis) {
    unchecked(
        () -> {
          Thread.sleep(millis);
          return millis;
        });
  }
}
