package dev.berth.load;

import static dev.berth.testing.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.table.Table;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One entry of cases.json or exports.json: a small load, and what must come of it. */
record Case(Map<String, Object> fields) {

  /** Every case, or those whose names match the system property {@code berth.cases}. */
  @SuppressWarnings("unchecked")
  static List<Case> all() {
    return Stream.of("/dev/berth/cases.json", "/dev/berth/exports.json")
        .flatMap(file -> unchecked(() -> JSON.std.listFrom(Case.class.getResource(file))).stream())
        .map(fields -> new Case((Map<String, Object>) fields))
        .filter(each -> each.name().matches(System.getProperty("berth.cases", ".*")))
        .toList();
  }

  /** Rows with numbers and JSON as values, so that they compare as such. */
  static List<List<Object>> byValue(List<Column> columns, List<? extends List<?>> rows) {
    List<List<Object>> values = new ArrayList<>();
    for (List<?> row : rows) {
      values.add(
          IntStream.range(0, row.size())
              .mapToObj(i -> byValue(columns.get(i).type().kind(), (String) row.get(i)))
              .toList());
    }
    return values;
  }

  private static Object byValue(Kind kind, String text) {
    if (text == null) {
      return null;
    }
    return switch (kind) {
      case REAL -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case BIGINT, DECIMAL -> new BigDecimal(text).stripTrailingZeros();
      case TIMESTAMP -> text.replace(' ', 'T');
      case JSON -> unchecked(() -> JSON.std.anyFrom(text));
      default -> text;
    };
  }

  String name() {
    return (String) fields.get("name");
  }

  boolean appliesTo(TestDatabase database) {
    return fields.getOrDefault("only", database.kind()).equals(database.kind());
  }

  @SuppressWarnings("unchecked")
  void check(InProcessNode node, TestDatabase database, String table) {
    list("given").forEach(sql -> database.run(sql.toString().replace("{t}", table)));
    for (Object fields : list("before")) {
      Case earlier = new Case((Map<String, Object>) fields);
      node.load(table, earlier.query(), earlier.body(), null);
    }
    byte[] body = body();
    String query = query();
    if (fields.containsKey("error")) {
      Optional<Table> definition = node.describe(table);
      Optional<List<List<String>>> rows = definition.map(found -> node.rows(table));
      checkError(InProcessNode.problemOf(() -> node.load(table, query, body, null)));
      assertThat(node.describe(table)).isEqualTo(definition);
      assertThat(definition.map(found -> node.rows(table))).isEqualTo(rows);
    } else {
      checkResult(node.load(table, query, body, null));
      checkTable(node, database, table);
    }
    map("then")
        .forEach(
            (sql, value) -> assertThat(database.value(sql.replace("{t}", table))).isEqualTo(value));
  }

  private byte[] body() {
    return text(fields.get("body"))
        .getBytes(Charset.forName((String) fields.getOrDefault("encoding", "UTF-8")));
  }

  private String query() {
    return map("options").entrySet().stream()
        .map(each -> each.getKey() + "=" + URLEncoder.encode(each.getValue().toString(), UTF_8))
        .collect(joining("&"));
  }

  private void checkError(Problem problem) {
    Map<String, Object> actual = unchecked(() -> JSON.std.mapFrom(Json.text(problem)));
    map("error")
        .forEach(
            (field, expected) -> {
              if (expected instanceof List<?> words) {
                words.forEach(word -> assertThat(problem.detail()).contains(word.toString()));
              } else {
                assertThat(actual).containsEntry(field, expected);
              }
            });
  }

  private void checkResult(Load load) {
    assertThat(unchecked(() -> JSON.std.mapFrom(Json.text(load))).entrySet())
        .containsAll(map("result").entrySet());
    list("notes")
        .forEach(words -> assertThat(String.join("\n", load.notes())).contains(words.toString()));
  }

  @SuppressWarnings("unchecked")
  private void checkTable(InProcessNode node, TestDatabase database, String table) {
    List<Column> columns = node.describe(table).orElseThrow().columns();
    if (fields.containsKey("columns")) {
      assertThat(
              columns.stream()
                  .map(column -> Map.entry(column.name(), (Object) column.type().label())))
          .containsExactlyElementsOf(map("columns").entrySet());
    }
    if (fields.containsKey("rows")) {
      assertThat(byValue(columns, node.rows(table)))
          .containsExactlyInAnyOrderElementsOf(
              byValue(columns, (List<List<?>>) fields.get("rows")));
    }
    if (fields.containsKey("count")) {
      assertThat(database.count(table)).isEqualTo(((Number) fields.get("count")).longValue());
    }
    if (fields.containsKey("last")) {
      assertThat(
              byValue(
                  columns, database.rows("select * from " + table + " order by 1 desc limit 1")))
          .isEqualTo(byValue(columns, List.of(list("last"))));
    }
  }

  private static String text(Object body) {
    if (body instanceof List<?> parts) {
      return parts.stream().map(Case::text).collect(joining());
    }
    if (body instanceof Map<?, ?> repeated) {
      return IntStream.rangeClosed(1, (Integer) repeated.get("times"))
          .mapToObj(n -> repeated.get("repeat").toString().replace("{n}", Integer.toString(n)))
          .collect(joining());
    }
    return (String) body;
  }

  private List<?> list(String field) {
    return (List<?>) fields.getOrDefault(field, List.of());
  }

  @SuppressWarnings("unchecked")
  private Map<String, Object> map(String field) {
    return (Map<String, Object>) fields.getOrDefault(field, Map.of());
  }
}
