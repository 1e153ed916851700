package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.table.Origin;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a column remembers of the file that it was made for. */
interface OriginsContract extends LoadFixture {
  private List<Column> columnsOfT() {
    return node().describe(t()).orElseThrow().columns();
  }

  private List<String> inferredOfT() {
    return columnsOfT().stream().filter(Column::isInferredNumber).map(Column::name).toList();
  }

  @Test
  default void onlyInferredNumbersAndClashingHeadingsAreRemembered() {
    node().load(t(), "types=given:bigint", "n,given,Full Name,amount\n1,2,x,1.5\n");
    node().load(t(), "new_columns=add", "n,added\n1,2\n");

    assertThat(inferredOfT()).containsExactly("n", "amount", "added");
    assertThat(columnsOfT().subList(1, 3)).extracting(Column::origin).containsOnly(Origin.UNKNOWN);
  }

  @Test
  default void declaringAColumnLastsAndKeepsItsHeading() {
    node().load(t(), "key=id", "id,N $,N €\n1,2,3\n");

    assertThat(node().load(t(), "types=id:bigint,n_2:bigint", "id,N €\n2,007\n").notes())
        .anyMatch(note -> note.startsWith("Declared the column n_2"));
    node().load(t(), "", "id,N €\n003,008\n");

    assertThat(inferredOfT()).containsExactly("n");
    assertThat(database().column("select n_2 from " + t() + " order by id"))
        .containsExactly("3", "7", "8");
  }

  @Test
  default void wideningKeepsTheOrigin() {
    String uuid = "123e4567-e89b-12d3-a456-426614174000";
    node().load(t(), "", "N $,N €,U $,U €\n1,2," + uuid + "," + uuid + "\n");
    List<Origin> origins = columnsOfT().stream().map(Column::origin).toList();

    node().load(t(), "widen=text", "N €,U €\n2.5,x\n");

    assertThat(columnsOfT()).extracting(Column::origin).isEqualTo(origins);
    assertThat(columnsOfT())
        .extracting(column -> column.type().kind())
        .containsExactly(Kind.BIGINT, Kind.DECIMAL, Kind.UUID, Kind.TEXT);
  }

  @Test
  default void originFollowsARenamedColumn() {
    node().load(t(), "", "N $,N €\n1,2\n");
    database().run("alter table " + t() + " rename column n_2 to euros");

    node().load(t(), "", "N €,N $\n4,3\n");

    assertThat(database().column("select euros from " + t() + " order by n"))
        .containsExactly("2", "4");
    assertThat(inferredOfT()).containsExactly("n", "euros");
  }

  @Test
  default void tableMadeAgainByHandIsDeclared() {
    node().load(t(), "", "code\n50667\n");
    database().run("drop table " + t(), "create table " + t() + " (code bigint)");

    node().load(t(), "", "code\n02826\n");

    assertThat(database().value("select code from " + t())).isEqualTo("2826");
  }
}
