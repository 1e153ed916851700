package dev.berth.distribution;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What the parts of {@link DistributionContract} run against. */
interface RealNode {
  /** Its own SQL runs as the database's administrator. */
  TestDatabase database();

  Api api();

  /** Runs statements that create tables on which Berth's user has an owner's rights. */
  void createForBerth(String... statements);

  /** How many statements are waiting for a row that another transaction has locked. */
  long rowLockWaits();

  default Load loaded(String target, String file) {
    return api().post(target, file).load();
  }

  /** Expects a {@code CONFLICT}, and returns its detail. */
  default String conflict(String target, String file) {
    Problem problem = api().post(target, file).problem();
    assertThat(problem.code()).as(problem.detail()).isEqualTo("CONFLICT");
    return problem.detail();
  }

  /** Starts a load, and returns once it waits for a locked row. */
  default CompletableFuture<Api.Answer> blocked(String target, String file) {
    CompletableFuture<Api.Answer> answer = api().postMeanwhile(target, file);
    until(() -> answer.isDone() || rowLockWaits() > 0);
    assertThat(answer).as(() -> answer.join().body()).isNotDone();
    return answer;
  }

  /** A table's rows in the order of its first column, their values joined by colons. */
  default List<String> contents(String table) {
    return database().rows("select * from " + table + " order by 1").stream()
        .map(row -> String.join(":", row))
        .toList();
  }
}
