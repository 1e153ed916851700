package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.wire.Code;
import dev.berth.wire.Options;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnsTest {
  private static final String TABLE = "id bigint primary key, name text, amount decimal";

  private static List<String> names(Trial trial) {
    return trial.load().plan().columns().stream().map(Column::name).toList();
  }

  @Test
  void newNamesArePlainInAnyScriptAndLocale() {
    Trial trial = Trial.of("TITLE,Größe (cm),नाम,_id,%,xmin,A,a\nx,x,x,x,x,x,x,x\n");

    assertThat(names(trial))
        .containsExactly("title", "größe_cm", "नाम", "_id", "column_5", "xmin_2", "a_2", "a");
  }

  @ParameterizedTest
  @CsvSource({
    "shipAddress, ship_address",
    "orderID, order_id",
    "IsActive, is_active",
    "HTTPStatus, http_status",
    "SKUNo, sku_no",
    "xAxis, x_axis",
    "q1Sales, q1_sales",
    "userIDs, user_ids",
    "URLs, urls",
    "größeÄnderung, größe_änderung",
    "Energy (kWh), energy_kwh",
    "pH, ph",
    "IPv4, ipv4",
    "B2B, b2b"
  })
  void camelCaseIsSplitIntoWords(String heading, String name) {
    assertThat(names(Trial.of(heading + "\nx\n"))).containsExactly(name);
  }

  @Test
  void camelCaseFillsAJoinedName() {
    String longer = "howSatisfied".repeat(6);
    String joined = longer.toLowerCase(Locale.ROOT).substring(0, 63);
    Trial trial = Trial.of("shipAddress,Ship Address," + longer + "\na,b,c\n");

    assertThat(names(trial.into("ship_address text, shipaddress text, " + joined + " text")))
        .containsExactly("shipaddress", "ship_address", joined);
  }

  @Test
  void looseMatchMustLeaveOneColumn() {
    assertThat(names(Trial.of("Order-Id\n1\n").into("OrderID int"))).containsExactly("OrderID");
    Trial.of("ORDERID\n1\n").into("OrderID int, order_id int").refused(Code.SCHEMA_MISMATCH);
  }

  @Test
  void renameSendsAColumnElsewhere() {
    Plan plan =
        Trial.of("No.,Who\n1,Ana\n").with("rename=No.:id,who:name").into(TABLE).load().plan();

    assertThat(plan.columns()).extracting(Column::name).containsExactly("id", "name");
    assertThat(plan.sources()).containsExactly("No.", "Who");
  }

  @Test
  void surplusColumnIsIgnoredOrAddedOnRequest() {
    Trial trial = Trial.of("id,Memo\n" + "1,2\n".repeat(1100) + "1,x\n").into(TABLE);

    assertThat(trial.with("new_columns=ignore").load().notes()).contains("'Memo'");
    Trial.Result added = trial.with("new_columns=add").load();
    assertThat(added.restarted()).isFalse();
    assertThat(added.plan().added())
        .containsExactly(
            new Column("memo", new TestDatabase().typeOf(Kind.TEXT), true, Column.Fill.NULL));
  }

  @Test
  void computedColumnCannotBeGiven() {
    Trial trial = Trial.of("id,total\n1,2\n").into("id int, total int generated");

    trial.with("new_columns=add").refused(Code.SCHEMA_MISMATCH, "computes");
    assertThat(names(trial.with("new_columns=ignore"))).containsExactly("id");
  }

  @Test
  void requiredColumnMayBeLeftOutOnlyWithAFillOrInAnUpsert() {
    Trial trial = Trial.of("id\n1\n").into("id int primary key, n int not null");

    assertThat(trial.refused(Code.SCHEMA_MISMATCH).column()).isEqualTo("n");
    assertThat(names(trial.with("mode=upsert"))).containsExactly("id");
    assertThat(names(trial.with("mode=replace").into("id int, n int not null identity")))
        .containsExactly("id");
  }

  @Test
  void keyIsMatchedLikeAHeadingAndNeedsValues() {
    Plan plan = Trial.of("Order ID,n\n1,2\n").with("key=ORDER ID").load().plan();

    assertThat(plan.key()).containsExactly("order_id");
    assertThat(plan.columns().get(0).nullable()).isFalse();
    Problem problem = Trial.of("a,b\n1,2\n,3\n").with("key=a").refused(Code.CONSTRAINT_VIOLATION);
    assertThat(problem).extracting(Problem::line, Problem::column).containsExactly(3L, "a");
  }

  @Test
  void keyedModesNeedTheirKey() {
    Trial.of("a\n1\n").with("mode=upsert").into("a int").refused(Code.BAD_REQUEST, "key");
    Trial.of("name\nAna\n").with("mode=delete").into(TABLE).refused(Code.SCHEMA_MISMATCH, "id");
  }

  @Test
  void deleteReadsOnlyTheKey() {
    Trial.Result result =
        Trial.of("memo,amount,id\nx,bad,7\n").with("mode=delete").into(TABLE).load();

    assertThat(result.columns()).isEqualTo("id bigint");
    assertThat(result.lines()).containsExactly("7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"types=nope:text", "round=nope", "rename=nope:id", "date_format=nope:yyyyMMdd"})
  void optionThatNamesNoColumnIsRefused(String option) {
    Trial.of("id\n1\n").with(option).refused(Code.BAD_REQUEST, "nope");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "encoding=nope",
        "timezone=Mars",
        "delimiter=a%0Ab",
        "header_rows=0",
        "skip_footer=1000000",
        "comment=",
        "delimiter=\"",
        "quote=ab",
        "skip_rows=-1",
        "types=a",
        "types=a:money",
        "rename=a:",
        "date_format=a:{",
        "date_format=a:dd/MM/yyyy hh:mm",
        "date_format=a:YYYY-MM-dd HH:mm",
        "key=a,,b",
        "max_rejects=x"
      })
  void badOptionIsRefusedByNameBeforeAnyReading(String option) {
    assertThatThrownBy(() -> ReadOptions.of(Options.parse(option), null, true))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("option " + option.substring(0, option.indexOf('=')));
  }
}
