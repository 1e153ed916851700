package dev.berth.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  public record Sample(long rowsRead, Mode mode, Map<String, Lease> byName, Double ratio) {}

  @Test
  void componentsAreSnakeCaseInOrderAndReadBackEqual() {
    Sample sample = new Sample(1L << 40, Mode.UPSERT, Map.of("é", new Lease("t", "n", 1, "x")), .5);
    assertThat(Json.text(sample))
        .isEqualTo(
            "{\"rows_read\":1099511627776,\"mode\":\"upsert\",\"by_name\":{\"é\":{\"name\":\"t\","
                + "\"owner\":\"n\",\"token\":1,\"expires_at\":\"x\"}},\"ratio\":0.5}");
    assertThat(Json.read(Sample.class, Json.write(sample))).isEqualTo(sample);
  }

  @Test
  void nullsAreWritten() {
    TableInfo.Rows rows = new TableInfo.Rows(List.of("a", "b"), List.of(Arrays.asList("1", null)));
    assertThat(Json.text(rows)).endsWith("[[\"1\",null]]}");
    assertThat(Json.read(TableInfo.Rows.class, Json.text(rows))).isEqualTo(rows);
    assertThat(Json.text(new Load.Page(List.of(), null))).isEqualTo("{\"loads\":[],\"next\":null}");
  }

  @Test
  void problemsAndLoadsLeaveOutWhatDoesNotApply() {
    assertThat(Json.text(new Refusal(Code.NOT_FOUND, "No.").problem())).doesNotContain("null");
    assertThat(Json.text(Json.read(Load.class, "{}")))
        .contains("\"finished_at\":null")
        .doesNotContain("preview", "error");
  }

  @Test
  void unknownFieldsAreIgnoredAndMissingOnesAreEmpty() {
    Load load = Json.read(Load.class, "{\"id\":\"a\",\"later\":{\"x\":[1]},\"status\":\"failed\"}");
    assertThat(load.status()).isEqualTo(Status.FAILED);
    assertThat(load.rowsRead()).isZero();
    assertThat(load.notes()).isEmpty();
    assertThat(load.preview()).isNull();
  }

  @Test
  void otherValuesAreWrittenAsText() {
    assertThat(Json.text(List.of(Instant.EPOCH))).isEqualTo("[\"1970-01-01T00:00:00Z\"]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "<html>", "null", "[]", "{\"id\":1}", "{\"status\":\"x\"}", "{\"id\""})
  void otherTextIsRefused(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> Json.read(Load.class, text));
  }
}
