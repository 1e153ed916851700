package dev.berth.load;

import static dev.berth.testing.InProcessNode.problemOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.ledger.LoadKey;
import dev.berth.testing.Csv;
import dev.berth.wire.Load;
import org.junit.jupiter.api.Test;

/** An idempotency key loads once. */
interface KeysContract extends LoadFixture {
  @Test
  default void sameKeyLoadsOnceAndAnotherFileConflicts() {
    byte[] file = Csv.rows(1, 3).getBytes(UTF_8);
    Load first = node().load(t(), "", file, "k");

    Load again = node().load(t(), "mode=append&lock_wait=3&file_name=x", file, "k");

    assertThat(again.replayed()).isTrue();
    assertThat(again).usingRecursiveComparison().ignoringFields("replayed").isEqualTo(first);
    assertThat(problemOf(() -> node().load(t(), "", Csv.rows(4, 3).getBytes(UTF_8), "k")).code())
        .isEqualTo("CONFLICT");
    assertThat(problemOf(() -> node().load(t(), "mode=replace", file, "k")).code())
        .isEqualTo("CONFLICT");
    assertThat(node().load(t(), "", file, "K").replayed()).isFalse();
    assertThat(node().load(t() + "_other", "", file, "k").replayed()).isFalse();
    assertThat(database().count(t())).isEqualTo(6);
  }

  @Test
  default void keyIsFoundWithOrWithoutItsQuotes() {
    byte[] file = "id\n1\n".getBytes(UTF_8);
    Load first = node().load(t(), "", file, "\"k1\"");
    assertThat(node().load(t(), "", file, "k1").id()).isEqualTo(first.id());

    // As earlier versions stored it.
    String quoted =
        LoadKey.hash(
            node().describe(t()).orElseThrow().name(),
            node().request(t(), "", 0, null).sender(),
            "\"k1\"");
    database()
        .run("update berth_load set key_hash = '%s' where id = '%s'".formatted(quoted, first.id()));
    assertThat(node().load(t(), "", file, "k1").id()).isEqualTo(first.id());
    assertThat(node().accept(t(), "", "id\n1\n", "\"k1\"").id()).isEqualTo(first.id());
    assertThat(database().count(t())).isOne();
  }

  @Test
  default void failureFreesItsKey() {
    node().load(t(), "", "id\n1\n");
    problemOf(() -> node().load(t(), "", "id\nx\n".getBytes(UTF_8), "k"));

    assertThat(node().load(t(), "", "id\n2\n".getBytes(UTF_8), "k").rowsLoaded()).isOne();
  }
}
