package dev.berth.database.h2;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Csv;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Problem;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Most files here are long enough for several inserts of many rows, and a rest. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class H2WriterTest {
  private final TestDatabase database = TestDatabase.h2();
  private final InProcessNode node = new InProcessNode(database);

  @AfterAll
  void stop() {
    node.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 512, 513, 700, 1200})
  void refusedRowIsLocatedWhereverItFalls(int id) {
    String table = "refused" + id;
    database.run(
        "create table " + table + " (id int primary key check (id <> " + id + "), note text)");

    Problem problem = node.refusal(table, "", Csv.rows(1, 1200));

    assertThat(problem.code()).isEqualTo("CONSTRAINT_VIOLATION");
    assertThat(problem.line()).isEqualTo(id + 1);
    assertThat(database.count(table)).isZero();
  }

  @Test
  void fixedBinaryIsNotPadded() {
    database.run("create table fixed (v binary(2))");

    Problem problem = node.refusal("fixed", "", "v\n\\x0102\n\\x01\n");
    node.load("fixed", "", "v\n\\x0102\n");

    assertThat(List.of(problem.code(), problem.line(), problem.column()))
        .containsExactly("INVALID_VALUE", 3L, "v");
    assertThat(node.rows("fixed")).containsExactly(List.of("\\x0102"));
  }

  @Test
  void lastRowOfAKeyWins() {
    String rows = IntStream.range(0, 1200).mapToObj(i -> i % 2 + "," + i).collect(joining("\n"));

    node.load("keyed", "mode=upsert&key=id", "id,n\n" + rows);

    assertThat(node.rows("keyed"))
        .containsExactlyInAnyOrder(List.of("0", "1198"), List.of("1", "1199"));
  }

  @Test
  void valuesKeepTheirTypesAndRows() {
    List<List<String>> rows =
        IntStream.range(0, 600)
            .mapToObj(
                i -> List.of("" + i, i + ".5", "[" + i + "]", "é".repeat(i == 400 ? 200_000 : 1)))
            .toList();
    String file = rows.stream().map(row -> String.join(",", row)).collect(joining("\n"));

    node.load("typed", "types=j:json", "id,d,j,note\n" + file);

    assertThat(database.rows("select * from typed order by id")).isEqualTo(rows);
  }
}
