package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.ledger.BlobStore;
import dev.berth.testing.Csv;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import dev.berth.wire.Reject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a bad row leaves behind, and what is said about it. */
interface BadRowsContract extends LoadFixture {
  @Test
  default void badValueOnTheLastLineLeavesTheTableAsItWas() {
    node().load(t(), "", Csv.rows(1, 2));

    Problem problem = node().refusal(t(), "mode=replace", Csv.rows(10, 80_000) + "oops,x\n");

    assertThat(problem.line()).isEqualTo(80_002);
    assertThat(problem.column()).isEqualTo("id");
    assertThat(database().column("select id from " + t() + " order by id"))
        .containsExactly("1", "2");
    assertThat(node().status(problem.loadId()).error()).isEqualTo(problem);
  }

  @Test
  default void duplicateKeyInANewTableLeavesNothing() {
    assertThat(node().refusal(t(), "key=id", "id\n1\n1\n").code())
        .isEqualTo("CONSTRAINT_VIOLATION");
    assertThat(node().describe(t())).isEmpty();
  }

  @Test
  default void refusedRowNamesItsConstraint() {
    database()
        .run(
            "create table "
                + t()
                + " (id bigint, note varchar(9), constraint "
                + t()
                + "_positive check (id > 0))");

    Problem problem = node().refusal(t(), "", "id,note\n1,\"a\nb\"\n\n-2,c\n3,d\n");

    assertThat(problem.code()).isEqualTo("CONSTRAINT_VIOLATION");
    assertThat(problem.detail()).contains(t() + "_positive");
    assertThat(problem.line()).isIn(5L, null);
    assertThat(database().count(t())).isZero();
  }

  @Test
  default void columnIsNotAddedForAFileThatFails() {
    database().run("create table " + t() + " (id bigint)");

    assertThat(node().refusal(t(), "new_columns=add", "id,more\n1,a\nx,b\n").code())
        .isEqualTo("INVALID_VALUE");
    assertThat(node().describe(t()).orElseThrow().columns()).hasSize(1);
  }

  @Test
  default void rejectedRowsAreKeptWhole() {
    database().run("create table " + t() + " (id bigint, note varchar(9))");

    Load load = node().load(t(), "max_rejects=5", "id,note\n1,a\nx,b\n3,c\n");

    byte[] kept =
        node()
            .engine
            .ledger
            .blobs()
            .parts(node().engine.database.reads(), BlobStore.Content.REJECTS, load.id())
            .iterator()
            .next();
    Reject reject = Json.read(Reject.class, kept);
    assertThat(List.of(reject.line(), reject.column(), reject.text()))
        .containsExactly(3L, "id", "x,b");
  }
}
