package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.table.Column;
import dev.berth.table.Table;
import dev.berth.wire.Code;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Options;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Headings that get the same name, and the columns that they find in later files. */
class HeadingsTest {
  private static final String LONG =
      "How satisfied were you with the speed of the delivery service in ";
  private static final String SPRING = LONG + "spring?";
  private static final String AUTUMN = LONG + "autumn?";
  private static final String CUT =
      "how_satisfied_were_you_with_the_speed_of_the_delivery_service_i";
  private static final String CUT_2 = CUT.substring(0, 61) + "_2";

  private static Trial file(String... headings) {
    return Trial.of(String.join(",", headings) + "\n" + "x,".repeat(headings.length - 1) + "x\n");
  }

  private static List<String> names(Trial trial) {
    return trial.load().plan().columns().stream().map(Column::name).toList();
  }

  static Stream<List<String>> clashes() {
    return Stream.of(
        List.of(SPRING, AUTUMN),
        List.of("é".repeat(40) + "x", "é".repeat(40) + "y"),
        List.of(LONG + "$", LONG + "€"),
        List.of("Price ($)", "Price (€)"),
        List.of("Margin %", "Margin"),
        List.of("Margin %", "margin"),
        List.of("Name", "NAME"),
        List.of("shipAddress", "Shipaddress"),
        List.of("shipAddress", "Ship Address"),
        List.of("#", "%"));
  }

  @ParameterizedTest
  @MethodSource("clashes")
  void headingsFindTheirColumnsInAnyOrderAndAlone(List<String> headings) {
    Trial first = file(headings.get(0), headings.get(1));
    List<String> names = names(first);
    Table table = first.load().table();

    assertThat(names(file(headings.get(1), headings.get(0)).into(table)))
        .containsExactly(names.get(1), names.get(0));
    assertThat(names(file(headings.get(0)).into(table))).containsExactly(names.get(0));
    assertThat(names(file(headings.get(1)).into(table))).containsExactly(names.get(1));
    assertThat(names(file(names.get(1), names.get(0)).into(table)))
        .containsExactly(names.get(1), names.get(0));
  }

  @Test
  void repeatedHeadingsKeepTheirOrder() {
    Trial trial = file("a", "a", "a_2", "B", "B", SPRING, SPRING);
    List<String> names = names(trial);

    assertThat(names).containsExactly("a", "a_3", "a_2", "b", "b_2", CUT, CUT_2);
    assertThat(names(trial.into(trial.load().table()))).isEqualTo(names);
  }

  @Test
  void caseAndSpacingMayChange() {
    Table table = file(SPRING, AUTUMN, "Price ($)", "Price (€)").load().table();

    assertThat(
            names(file(AUTUMN.toUpperCase(Locale.ROOT).replace("?", ""), "PRICE(€)").into(table)))
        .containsExactly(CUT_2, "price_2");
  }

  @Test
  void columnTakesNoOtherHeadingThatGetsItsName() {
    Trial later = file(AUTUMN).into(file(SPRING).load().table());

    later.refused(Code.SCHEMA_MISMATCH, "new_columns=add");
    assertThat(names(later.with("new_columns=add"))).containsExactly(CUT_2);
  }

  @Test
  void addedColumnRemembersItsHeadingBesideOneThatDoesNot() {
    Trial.Result added =
        file("price", "Price (€)").into("price text").with("new_columns=add").load();

    assertThat(names(file("Price (€)", "Price").into(added.table())))
        .containsExactly("price_2", "price");
  }

  @Test
  void clashIsRefusedWhereTheTableDoesNotKnowItsHeadings() {
    String table = CUT + " text, " + CUT_2 + " text";
    String first = AUTUMN + ":" + CUT;
    String second = SPRING + ":" + CUT_2;
    Trial both = file(AUTUMN, SPRING).into(table);

    both.refused(Code.SCHEMA_MISMATCH, "rename=" + first, "rename=" + second);
    file(AUTUMN).into(table).refused(Code.SCHEMA_MISMATCH, "rename=");
    file("Margin %", "Margin")
        .into("margin text")
        .with("new_columns=ignore")
        .refused(Code.SCHEMA_MISMATCH, "rename=");
    assertThat(names(both.with(Options.NONE.with(LoadOption.RENAME, first + "," + second))))
        .containsExactly(CUT, CUT_2);
  }

  @Test
  void noClashIsSeenWhereThereIsNoDoubt() {
    assertThat(names(file(SPRING).into(CUT + " text"))).containsExactly(CUT);
    assertThat(names(file("Name", "Name").into("name text, name_2 text")))
        .containsExactly("name", "name_2");
    assertThat(names(file("Address").into("address text, address_2 text")))
        .containsExactly("address");
    assertThat(names(file("id", "A %", "A").into("id text, a text").with("mode=delete&key=id")))
        .containsExactly("id");
  }
}
