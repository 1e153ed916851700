package dev.berth.cli;

import static dev.berth.cli.MockServer.HANG_UP;
import static dev.berth.cli.MockServer.answer;
import static dev.berth.cli.MockServer.load;
import static dev.berth.cli.MockServer.loadJson;
import static dev.berth.cli.MockServer.ok;
import static dev.berth.cli.MockServer.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import dev.berth.wire.Code;
import dev.berth.wire.Json;
import dev.berth.wire.Lease;
import dev.berth.wire.Load;
import dev.berth.wire.Refusal;
import dev.berth.wire.Reject;
import dev.berth.wire.TableInfo;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookCommandsTest extends CommandFixture {
  private static final Lease LEASE = new Lease("public.a", "node-a", 4, "2027-01-02T03:04:05.678Z");

  @Test
  void loadsPassesItsFiltersAndSaysHowToContinue() {
    Load load = Json.read(Load.class, loadJson("failed", "'file_name':'a.csv'"));
    server.on("GET /v1/loads", ok(new Load.Page(List.of(load), "N")));

    Result result = berth("loads", "--table", "a&b", "--status", "failed", "--after", "M");

    assertThat(server.requests.get(0).uri().getRawQuery())
        .isEqualTo("after=M&limit=20&status=failed&table=a%26b");
    assertThat(server.requests).hasSize(20);
    assertThat(server.requests.get(19).uri().getRawQuery())
        .isEqualTo("after=N&limit=1&status=failed&table=a%26b");
    assertThat(result.out()).containsSubsequence("L1", "orders", "failed", "1200", "a.csv");
    assertThat(result.err()).contains("--after N");
  }

  @Test
  void aLoadInALaterModeIsShown() {
    String load = loadJson("succeeded", "").replace("append", "later");
    server.on("GET /v1/loads", answer(200, "{\"loads\":[" + load + "]}"));
    server.on("GET /v1/loads/L1", answer(200, load));

    assertThat(berth("loads").out()).containsSubsequence("L1", "later", "succeeded");
    assertThat(berth("status", "L1").out()).contains("to orders in the mode later");
  }

  @Test
  void rowsAreAlignedAndNullDiffersFromEmpty() {
    var rows = List.of(Arrays.asList("東京", null), List.of("Paris", ""));
    server.on("GET /v1/tables/a/rows", ok(new TableInfo.Rows(List.of("city", "note"), rows)));
    assertThat(berth("rows", "a").out()).isEqualTo("city   note\n東京   NULL\nParis\n");
  }

  @ParameterizedTest
  @CsvSource({
    "10000, 1, 20000, 'Stopped at 10,000 rows'",
    "4, 1000000, 20, Stopped at 4 rows",
    "10000, 1, 10000, ''",
    "9999, 1, 20000, ''"
  })
  void rowsSaysWhenTheServerStoppedShort(int rows, int width, String limit, String notice) {
    var values = Collections.nCopies(rows, List.of("x".repeat(width)));
    server.on("GET", ok(new TableInfo.Rows(List.of("a"), values)));

    assertThat(berth("rows", "a", "--limit", limit, "--json").err().split(", the most", -1)[0])
        .isEqualTo(notice);
  }

  @Test
  void textFromTheServerCannotSteerTheTerminal() {
    String hostile = "\033[2J\n" + (char) 0x9b + (char) 0x202e;
    var rows = new TableInfo.Rows(List.of("a"), List.of(List.of(hostile)));
    server.on("GET", ok(rows), ok(rows), problem(new Refusal(Code.NOT_FOUND, hostile)));

    assertThat(berth("rows", "a").out()).isEqualTo("a\n\\u001b[2J\\n\\u009b\\u202e\n");
    String json = berth("rows", "a", "--json").out();
    assertThat(json).matches("[ -~]+\n");
    assertThat(Json.read(TableInfo.Rows.class, json)).isEqualTo(rows);
    assertThat(berth("rows", "a").err()).matches("[ -~]+\n");
  }

  @Test
  void tablesAndLeasesNameTheHolder() {
    var id = new TableInfo.Column("id", "bigint", "int8", false);
    server.on(
        "GET /v1/tables",
        ok(new TableInfo.Listing(List.of(new TableInfo.Summary("a", LEASE)), null)));
    server.on("GET /v1/tables/a", ok(new TableInfo("a", List.of(id), List.of("id"), LEASE)));
    server.on("GET /v1/leases", ok(new Lease.Listing(List.of(LEASE))));

    assertThat(berth("tables").out()).isEqualTo("TABLE  HELD BY\na      node-a\n");
    assertThat(berth("tables", "a").out()).contains("int8", "Key: id", "Held by: node-a");
    assertThat(berth("leases").out()).contains("public.a  node-a  4      2027-01-02T03:04:05Z");
  }

  @Test
  void rejectsAreEachPrintedOnceThoughTheConnectionBreaks() {
    String first = Json.text(new Reject(null, 3, "qty", "No number.", "x")) + "\n";
    String second = Json.text(new Reject(null, 9, null, "Too short.", "y")) + "\n";
    HttpHandler cutShort =
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(first.getBytes(UTF_8));
          exchange.getResponseBody().flush();
          throw new IOException("The node died");
        };
    server.on("GET /v1/loads/L1/rejects", cutShort, answer(200, first + second));

    assertThat(berth("rejects", "L1").out())
        .isEqualTo("line 3, column qty: No number.\n  x\nline 9: Too short.\n  y\n");
  }

  @Test
  void cancellingAFinishedLoadIsRefused() {
    server.on("DELETE /v1/loads/L1", load("cancelled"), problem(Code.CONFLICT));
    assertThat(berth("cancel", "L1").exit()).isZero();
    assertThat(berth("cancel", "L1").exit()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"succeeded, 0", "failed, 1", "cancelled, 1"})
  void waitPollsThroughARestartWhenEventsAreRefused(String end, int exit) {
    server.on("GET /v1/events", problem(Code.OVERLOADED));
    server.on("GET /v1/loads/L1", load("queued"), load("running"), HANG_UP, load(end));

    Result result = berth("status", "--wait", "L1");

    assertThat(result.exit()).isEqualTo(exit);
    assertThat(result.out()).contains("(load L1, " + end + ")").hasLineCount(1);
    assertThat(result.err()).containsSubsequence("queued", "running", "Retrying");
  }

  @Test
  void aFlagWinsOverTheEnvironment() {
    environment.put("BERTH_TOKEN", "from-env\n");
    berth("tables");
    berth("--token", "from-flag", "tables");
    assertThat(server.requests)
        .extracting(request -> request.header("Authorization"))
        .containsExactly("Bearer from-env", "Bearer from-flag");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "load",
        "loads",
        "status",
        "cancel",
        "rejects",
        "tables",
        "rows",
        "leases",
        "completion"
      })
  void helpHasAnExample(String command) {
    Result result = berth(command, "--help");
    assertThat(result.exit()).isZero();
    assertThat(result.out()).containsSubsequence("Example", "berth " + command);
  }

  @Test
  void helpIsACommandToo() {
    assertThat(berth("help")).isEqualTo(berth("--help"));
    assertThat(berth("help", "load")).isEqualTo(berth("load", "--help"));
  }

  @Test
  void completionKnowsTheLoadOptions() {
    assertThat(berth("completion").out()).contains("complete -F", "--max-rejects", "upsert");
  }

  @Test
  void noCommandIsAUsageError() {
    Result result = berth();
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("Usage: berth");
  }
}
