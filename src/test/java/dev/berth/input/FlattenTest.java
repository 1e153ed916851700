package dev.berth.input;

import static dev.berth.input.JsonDocumentsTest.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlattenTest {
  private static Trial flat(String text) {
    return json(text).with("flatten=true");
  }

  @Test
  void nestedKeysBecomeColumnsAndArraysStayWhole() {
    Trial.Result result =
        flat("{'id':1,'a':{'x':'p','b':{'y':2},'t':[1]},'x':3}\n{'a':{'b':{'y':4},'x':'q'}}")
            .load();

    assertThat(result.columns()).isEqualTo("id bigint, a_x text, a_b_y bigint, a_t json, x bigint");
    assertThat(result.plan().sources()).contains("a.b.y");
    assertThat(result.lines()).containsExactly("1|p|2|[1]|3", "null|q|4|null|null");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 1500})
  void nullEmptyOrAbsentParentIsNoColumn(int times) {
    Trial trial =
        flat(
            "{'id':1,'a':null,'note':null}\n".repeat(times)
                + "{'id':2,'a':{'x':5}}\n{'id':3}\n{'id':4,'a':{}}\n{'id':5,'a':null}");

    assertThat(trial.load().columns()).isEqualTo("id bigint, note text, a_x bigint");
    assertThat(trial.into("id int, note text, a_x int").load().lines())
        .endsWith("1|null|null", "2|null|5", "3|null|null", "4|null|null", "5|null|null");
  }

  @Test
  void parentThatIsAlwaysNullNeedsNoColumn() {
    assertThat(flat("{'id':1,'a':null}").into("id int, a_x int").load().lines())
        .containsExactly("1");
    flat("{'id':1,'b':null}").into("id int, a_x int").refused(Code.SCHEMA_MISMATCH, "'b'");
  }

  @Test
  void plainValueInAParentsPlaceIsKept() {
    Trial trial = flat("{'a':null}\n" + "{'a':{'x':1}}\n".repeat(1500) + "{'a':'none'}");

    assertThat(trial.load().lines()).endsWith("null|1", "none|null");
    trial.into("a_x int").refused(Code.SCHEMA_MISMATCH, "'a'");
  }

  @Test
  void clashingNamesStayApart() {
    Trial trial = flat("{'a':{'b':1}}\n{'a.b':2}\n{'a_b':3}");

    assertThat(trial.load().columns()).isEqualTo("a_b_2 bigint, a_b_3 bigint, a_b bigint");
    assertThat(trial.load().lines()).containsExactly("1|null|null", "null|2|null", "null|null|3");
    trial.into("a_b int").refused(Code.SCHEMA_MISMATCH);
    flat("{'a':{'b':1,'b':2}}").refused(Code.MALFORMED_INPUT, "'a.b' twice");
  }

  @Test
  void objectStaysWholeForAJsonColumn() {
    String geo = "{'type':'FeatureCollection','features':[{'p':{'n':1,'m':{'k':2}},'g':{'c':3}}]}";

    assertThat(flat(geo).into("p_n int, p_m json, g json").load().lines())
        .containsExactly("1|{\"k\":2}|{\"c\":3}");
    assertThat(json(geo).with("flatten=true&types=g:json").load().columns())
        .isEqualTo("p_n bigint, p_m_k bigint, g json");
  }

  @Test
  void optionsNameANestedKeyByItsPath() {
    Trial trial = json("{'_id':{'$oid':'ab'}}").with("flatten=true&rename=_id.$oid:id");

    assertThat(trial.into("id text").load().lines()).containsExactly("ab");
  }

  @Test
  void flattenedKeysDecideWhichListFits() {
    Trial trial = flat("{'shop':'x','sales':[{'who':{'name':'Ana'}}]}").into("who_name text");

    assertThat(trial.load().lines()).containsExactly("Ana");
  }

  @Test
  void tableWithFlattenedNamesAsksForTheOption() {
    Trial trial = json("{'id':1,'shipTo':{'city':'Oslo'}}").into("id int, ship_to_city text");

    trial.refused(Code.SCHEMA_MISMATCH, "flatten=true");
    assertThat(trial.with("new_columns=ignore").load().notes()).contains("flatten=true");
    assertThat(trial.with("flatten=true").load().lines()).containsExactly("1|Oslo");
    assertThat(
            json("{'a_id':1,'a':{'b':2}}").into("a_id int").refused(Code.SCHEMA_MISMATCH).detail())
        .doesNotContain("flatten");
  }

  @Test
  void brokenRowLeavesNoColumn() {
    Trial trial = json("{'a':{'x':1}}\n{'a':{'y':2},'a':3}\n{'a':{'z'\n{'a':{'x':4}}");

    assertThat(trial.with("flatten=true&max_rejects=2").load().lines()).containsExactly("1", "4");
  }

  @Test
  void limitsHold() {
    flat("{'a':".repeat(102) + "1" + "}".repeat(102)).refused(Code.TOO_LARGE, "nested");
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < 1100; i++) {
      rows.append("{'k").append(i).append("':{}}\n");
    }
    flat(rows.toString()).refused(Code.TOO_LARGE, "columns");
  }
}
