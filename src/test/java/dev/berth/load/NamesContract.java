package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Load;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Which table and columns a name means, and which are out of reach. */
interface NamesContract extends LoadFixture {
  @Test
  default void hostileNamesAndValuesStayText() {
    String table = t() + "\"`'; drop table x; -- ? %s {fn} \\";
    node().load(table, "", "id,\"a\"\"; drop table y\"\n1,'); drop table z; --\n");
    node().load(table, "mode=upsert&key=id", "id,\"a\"\"; drop table y\"\n2,\"\\\t\"\"\n\"\n");

    assertThat(node().rows(table))
        .containsExactlyInAnyOrder(List.of("1", "'); drop table z; --"), List.of("2", "\\\t\"\n"));
  }

  @Test
  default void everySpellingMeansOneTable() {
    node().load(t().toUpperCase(Locale.ROOT), "", "id\n1\n");
    Load qualified = node().load(node().engine.tables.defaultSchema() + "." + t(), "", "id\n2\n");

    assertThat(qualified.table()).isEqualTo(t());
    assertThat(database().count(t())).isEqualTo(2);
  }

  @Test
  default void quotedMixedCaseNamesAreFoundInAnyCase() {
    String quoted = node().engine.database.dialect().quoting().of("Mixed" + t());
    database()
        .run(
            "create table "
                + quoted
                + " ("
                + node().engine.database.dialect().quoting().of("Unit Price")
                + " bigint)");

    Load load = node().load("mixed" + t(), "", "unit_price\n5\n");

    assertThat(load.tableCreated()).isFalse();
    assertThat(database().count(quoted)).isOne();
  }

  @Test
  default void ownTablesAndOtherSchemasAreUnreachable() {
    for (String name :
        List.of("berth_lease", "BERTH_load", "information_schema.tables", "other.t")) {
      assertThat(node().refusal(name, "", "id\n1\n").code()).isEqualTo("FORBIDDEN");
    }
  }

  @Test
  default void viewIsRefused() {
    database().run("create view " + t() + " as select 1 as id");

    assertThat(node().refusal(t(), "", "id\n1\n").code()).isEqualTo("CONFLICT");
  }

  @Test
  default void missingTableIsNotCreatedAgainstTheCallersWish() {
    assertThat(node().refusal(t(), "create=false", "id\n1\n").code()).isEqualTo("NOT_FOUND");
    assertThat(node().refusal(t(), "mode=delete&key=id", "id\n1\n").code()).isEqualTo("NOT_FOUND");
    assertThat(node().describe(t())).isEmpty();
  }
}
