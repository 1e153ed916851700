package dev.berth.soak;

import static java.util.stream.Collectors.joining;

import dev.berth.testing.Api;
import dev.berth.testing.Forms;
import dev.berth.wire.Batch;
import dev.berth.wire.Load;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/**
 * What is sent under one key: a lone load, or a batch of several.
 *
 * @param parts a batch's form, which every retry repeats
 */
record Request(List<Job> jobs, List<String> parts) {
  private static final String OPTIONS = "key=id&lock_wait=2&";

  /** A batch has up to three files for each table, shuffled among those of the other tables. */
  static Request of(List<Job> jobs, Random random) {
    if (jobs.size() == 1) {
      return new Request(jobs, List.of());
    }
    List<Job> order = new ArrayList<>();
    Map<String, Iterator<String>> files = new HashMap<>();
    for (Job job : jobs) {
      int count = Math.min(random.nextInt(1, 4), job.rows().size());
      order.addAll(Collections.nCopies(count, job));
      files.put(job.table(), job.files(count).iterator());
    }
    Collections.shuffle(order, random);
    List<String> parts = new ArrayList<>();
    for (Job job : order) {
      String name = job.number() + "-" + parts.size() + ".csv";
      parts.add(Forms.part(job.table(), name, files.get(job.table()).next()));
    }
    return new Request(jobs, parts);
  }

  boolean isBatch() {
    return jobs.size() > 1;
  }

  CompletableFuture<Api.Answer> sendTo(Api node) {
    Job first = jobs.get(0);
    String[] headers = {
      "Idempotency-Key",
      "k" + first.number(),
      "Prefer",
      first.background() ? "respond-async" : "none"
    };
    if (isBatch()) {
      String modes =
          jobs.stream()
              .map(job -> job.table() + ".mode=" + job.operation().mode())
              .collect(joining("&"));
      return node.batchMeanwhile(OPTIONS + modes, parts, headers);
    }
    String target =
        "%s?%smode=%s&file_name=%d"
            .formatted(first.table(), OPTIONS, first.operation().mode(), first.number());
    return node.postMeanwhile(target, first.files(1).get(0), headers);
  }

  /** Reads a lone load's answer as a batch of one. */
  Batch read(Api.Answer answer) {
    if (isBatch()) {
      return answer.as(Batch.class);
    }
    Load load = answer.load();
    return new Batch(load.id(), load.status(), load.replayed(), List.of(load));
  }

  @Override
  public String toString() {
    return isBatch() ? "the batch of " + jobs : jobs.get(0).toString();
  }
}
