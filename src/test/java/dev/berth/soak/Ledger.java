package dev.berth.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * What was sent, acknowledged and committed, and in which order. Loads are numbered as they are
 * sent, so the latest number serves as the clock.
 */
final class Ledger {
  private static final long MOST_ROWS = 1_000_000;

  private final Map<Integer, Job> uncommitted = new HashMap<>();
  private final List<Request> uncommittedBatches = new ArrayList<>();
  private final Map<Integer, Integer> acknowledgedAt = new HashMap<>();
  private final Map<String, Integer> latestCommitted = new HashMap<>();
  private final Map<String, Integer> latestCommittedInBackground = new HashMap<>();
  private final Map<Operation, Integer> modes = new EnumMap<>(Operation.class);
  private final Map<String, Long> figures = new TreeMap<>();
  private int latest;

  /** Makes up a load of about {@code size} rows, whose shared ids lie below {@code range}. */
  synchronized Job open(
      String table, Operation operation, int size, int range, boolean background, Random random) {
    long first = (latest + 1) * MOST_ROWS;
    LongStream ids =
        switch (operation.ids) {
          case UNUSED -> LongStream.range(first, first + size);
          case DISTINCT -> random.longs(size, 0, range).distinct();
          case REPEATING -> random.longs(size, 0, range);
        };
    return open(table, operation, background, ids.toArray());
  }

  /** Makes up a load of the same ids into another table. */
  synchronized Job openLike(Job job, String table) {
    long[] ids = job.rows().stream().mapToLong(Row::id).toArray();
    return open(table, job.operation(), job.background(), ids);
  }

  private Job open(String table, Operation operation, boolean background, long[] ids) {
    long first = ++latest * MOST_ROWS;
    List<Row> rows =
        IntStream.range(0, ids.length).mapToObj(line -> new Row(ids[line], first + line)).toList();
    Job job = new Job(latest, table, operation, background, rows);
    uncommitted.put(latest, job);
    return job;
  }

  /** Notes, before a request is sent, that its loads must commit together. */
  synchronized Request expectTogether(Request request) {
    if (request.isBatch()) {
      uncommittedBatches.add(request);
    }
    return request;
  }

  synchronized void acknowledge(Request request) {
    for (Job job : request.jobs()) {
      acknowledgedAt.put(job.number(), latest);
      modes.merge(job.operation(), 1, Integer::sum);
      count("rows acknowledged", job.rows().size());
      count("background loads", job.background() ? 1 : 0);
    }
    if (request.isBatch()) {
      count(request.jobs().get(0).background() ? "background batches" : "direct batches", 1);
    }
  }

  /**
   * Takes a table's next commit. A load must come before those that were sent after its
   * acknowledgement; a background load only before the background loads among them.
   */
  synchronized Job commit(int number) {
    Job job = uncommitted.remove(number);
    assertThat(job).withFailMessage("Load %d was committed twice", number).isNotNull();
    int ahead =
        (job.background() ? latestCommittedInBackground : latestCommitted)
            .getOrDefault(job.table(), 0);
    assertThat(ahead)
        .withFailMessage("%s was overtaken by load %d", job, ahead)
        .isLessThanOrEqualTo(acknowledgedAt.getOrDefault(number, latest));
    latestCommitted.merge(job.table(), number, Math::max);
    if (job.background()) {
      latestCommittedInBackground.merge(job.table(), number, Math::max);
    }
    return job;
  }

  /** Holds whenever the commits taken so far are those that one query saw. */
  synchronized void assertNoBatchInPart() {
    uncommittedBatches.removeIf(batch -> missing(batch).isEmpty());
    for (Request batch : uncommittedBatches) {
      assertThat(missing(batch))
          .withFailMessage(() -> "Committed in part: " + batch + ", without " + missing(batch))
          .hasSameSizeAs(batch.jobs());
    }
  }

  private List<Job> missing(Request batch) {
    return batch.jobs().stream().filter(job -> uncommitted.containsKey(job.number())).toList();
  }

  synchronized void assertNoneLost() {
    Set<Integer> lost = new TreeSet<>(uncommitted.keySet());
    lost.retainAll(acknowledgedAt.keySet());
    assertThat(lost.stream().map(uncommitted::get)).as("acknowledged, but not committed").isEmpty();
  }

  synchronized int acknowledged() {
    return acknowledgedAt.size();
  }

  /** Adds to a figure of the final report. */
  synchronized void count(String figure, long amount) {
    figures.merge(figure, amount, Long::sum);
  }

  @Override
  public synchronized String toString() {
    return acknowledged() + " loads acknowledged " + modes + "\n  " + figures;
  }
}
