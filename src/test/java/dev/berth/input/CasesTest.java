package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.berth.table.Column;
import dev.berth.table.Table;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The reading side of {@code cases.json}; the database tests run all of it. */
class CasesTest {
  /** Cases whose outcome the database decides. */
  private static final Set<String> NOT_FOR_READING =
      Set.of(
          "duplicate-key-undoes-the-whole-load",
          "missing-column-takes-its-default",
          "upsert-takes-the-last-row-of-a-key",
          "delete-by-key",
          "outgrown-column-widens-on-request",
          "replace-never-cascades-into-another-table");

  @TestFactory
  Stream<DynamicTest> readsEachCase() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/dev/berth/cases.json")) {
      return JSON.std.listFrom(in).stream()
          .map(each -> (Map<?, ?>) each)
          .filter(each -> !NOT_FOR_READING.contains(String.valueOf(each.get("name"))))
          .map(each -> DynamicTest.dynamicTest((String) each.get("name"), () -> run(each)));
    }
  }

  private static void run(Map<?, ?> spec) {
    if (spec.get("error") instanceof Map<?, ?> error) {
      assertThatThrownBy(() -> trial(spec).load())
          .isInstanceOfSatisfying(Refusal.class, refusal -> check(refusal.problem(), error));
      return;
    }
    Trial.Result result = trial(spec).load();
    if (spec.get("columns") instanceof Map<?, ?> columns) {
      assertThat(result.columns())
          .isEqualTo(
              columns.entrySet().stream()
                  .map(column -> column.getKey() + " " + column.getValue())
                  .collect(Collectors.joining(", ")));
    }
    List<List<String>> rows = inTableOrder(result, spec);
    if (spec.get("count") instanceof Integer count) {
      assertThat(rows).hasSize(count);
    } else {
      assertThat(rows).isEqualTo(spec.get("rows"));
    }
    if (spec.get("last") instanceof List<?> last) {
      assertThat(rows.get(rows.size() - 1)).isEqualTo(last);
    }
    if (spec.get("notes") instanceof List<?> notes) {
      notes.forEach(note -> assertThat(result.notes()).contains((String) note));
    }
  }

  private static void check(Problem problem, Map<?, ?> error) {
    assertThat(problem.code()).isEqualTo(error.get("code"));
    if (error.get("line") instanceof Integer line) {
      assertThat(problem.line()).isEqualTo(line.longValue());
    }
    if (error.get("column") instanceof String column) {
      assertThat(problem.column()).isEqualTo(column);
    }
    if (error.get("mentions") instanceof List<?> mentions) {
      mentions.forEach(words -> assertThat(problem.detail()).contains((String) words));
    }
  }

  private static Trial trial(Map<?, ?> spec) {
    Charset charset = spec.get("encoding") instanceof String name ? Charset.forName(name) : UTF_8;
    Trial trial = Trial.of(text(spec.get("body")).getBytes(charset));
    if (spec.get("options") instanceof Map<?, ?> options) {
      trial.with(
          options.entrySet().stream()
              .map(option -> option.getKey() + "=" + option.getValue())
              .collect(Collectors.joining("&")));
    }
    table(spec).ifPresent(trial::into);
    return trial;
  }

  private static Optional<Table> table(Map<?, ?> spec) {
    String start = "create table {t} (";
    List<?> given = spec.get("given") instanceof List<?> list ? list : List.of();
    return given.stream()
        .map(String.class::cast)
        .filter(sql -> sql.startsWith(start))
        .map(sql -> new TestDatabase().table(sql.substring(start.length(), sql.length() - 1)))
        .findFirst();
  }

  private static List<List<String>> inTableOrder(Trial.Result result, Map<?, ?> spec) {
    List<Column> planned = result.plan().columns();
    List<Column> columns = new ArrayList<>(table(spec).map(Table::columns).orElse(planned));
    columns.addAll(result.plan().added());
    return result.rows().stream()
        .map(row -> columns.stream().map(column -> row.get(planned.indexOf(column))).toList())
        .toList();
  }

  private static String text(Object body) {
    if (body instanceof List<?> parts) {
      return parts.stream().map(CasesTest::text).collect(Collectors.joining());
    }
    if (body instanceof Map<?, ?> repeat) {
      return IntStream.rangeClosed(1, (Integer) repeat.get("times"))
          .mapToObj(n -> ((String) repeat.get("repeat")).replace("{n}", Integer.toString(n)))
          .collect(Collectors.joining());
    }
    return (String) body;
  }
}
