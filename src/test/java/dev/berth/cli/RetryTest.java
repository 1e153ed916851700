package dev.berth.cli;

import static dev.berth.cli.MockServer.HANG_UP;
import static dev.berth.cli.MockServer.answer;
import static dev.berth.cli.MockServer.load;
import static dev.berth.cli.MockServer.ok;
import static dev.berth.cli.MockServer.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import dev.berth.cli.MockServer.Request;
import dev.berth.cli.http.Endpoint;
import dev.berth.wire.Code;
import dev.berth.wire.Lease;
import dev.berth.wire.LoadOption;
import dev.berth.wire.TableInfo;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RetryTest extends CommandFixture {
  private static final HttpHandler LOADED = load("succeeded");
  private static final Lease HOLDER = new Lease("public.orders", "node-a", 4, "");

  @ParameterizedTest
  @EnumSource(Code.class)
  void onlyTheMarkedCodesAreRetried(Code code) {
    server.on("POST", problem(code, "1"), LOADED);
    assertThat(berth("load", orders()).exit()).isEqualTo(code.retryable() ? 0 : 1);
    assertThat(server.posts()).hasSize(code.retryable() ? 2 : 1);
  }

  @ParameterizedTest
  @CsvSource({"3, 3", "0, 1", "'', 5", "soon, 5", "-2, 5", "1.5, 5"})
  void thePauseFollowsRetryAfter(String header, long seconds) {
    server.on("POST", problem(Code.RESOURCE_LOCKED, header), LOADED);
    assertThat(berth("load", orders()).err()).contains("retrying in " + seconds + " s");
    assertThat(clock.sleptSeconds).containsExactly(seconds);
  }

  @Test
  void standardInputIsResentWholeUnderOneKey() {
    stdin = CSV;
    server.on("POST", HANG_UP, answer(502, "<html>"), problem(Code.SHUTTING_DOWN), LOADED);

    assertThat(berth("load", "-", "--table", "orders").exit()).isZero();
    assertThat(server.posts()).hasSize(4).extracting(Request::body).containsOnly(CSV);
    assertThat(server.posts()).extracting(Request::key).containsOnly(server.posts().get(0).key());
    assertThat(clock.sleptSeconds).containsExactly(5L, 5L, 5L);
  }

  @Test
  void noAttemptStartsPastTheDeadline() {
    server.on("POST", problem(Code.RESOURCE_LOCKED, "4"));

    Result result = berth("load", orders(), "--retry-timeout", "10");

    assertThat(result.exit()).isEqualTo(75);
    assertThat(result.err()).contains("Gave up after waiting 8 s").doesNotContain("unknown");
    assertThat(lockWaits()).containsExactly("10", "6", "2");
  }

  @Test
  void aTimeoutOfZeroSendsOneRequestThatDoesNotQueue() {
    interactive = true;
    server.on("POST", problem(Code.RESOURCE_LOCKED, "1"));
    assertThat(berth("load", orders(), "--retry-timeout", "0").exit()).isEqualTo(75);
    assertThat(server.requests).hasSize(1);
    assertThat(lockWaits()).containsExactly("none");
  }

  @Test
  void queueingOnTheServerCountsAsWaiting() {
    server.on("POST", after(60, problem(Code.RESOURCE_LOCKED, "1")));
    assertThat(berth("load", orders()).exit()).isEqualTo(75);
    assertThat(lockWaits()).containsExactly("60");
  }

  @Test
  void theUsersOwnLockWaitWins() {
    server.on("POST", after(20, problem(Code.RESOURCE_LOCKED, "5")));
    berth("load", orders(), "--lock-wait", "20");
    assertThat(lockWaits()).containsExactly("20", "20", "20");
  }

  @Test
  void aLongLoadDoesNotUseUpTheWaiting() {
    server.on("POST", after(900, HANG_UP), after(900, problem(Code.SHUTTING_DOWN)), LOADED);
    assertThat(berth("load", orders()).exit()).isZero();
  }

  @Test
  void attemptsOnADatabaseThatStaysDownCountAsWaiting() {
    server.on("POST", after(30, problem(Code.DATABASE_UNAVAILABLE, "1")));
    Result result = berth("load", orders());
    assertThat(result.exit()).isEqualTo(75);
    assertThat(result.err()).contains("The outcome is unknown");
    assertThat(server.posts()).hasSize(3);
  }

  @Test
  void givingUpAfterABrokenConnectionPrintsTheKey() {
    server.on("POST", HANG_UP, problem(Code.RESOURCE_LOCKED, "30"));
    assertThat(berth("load", orders()).err())
        .contains("The outcome is unknown", "--idempotency-key " + server.posts().get(0).key());
  }

  @ParameterizedTest
  @CsvSource({"524, true", "500, true", "429, true", "408, true", "403, false"})
  void anAnswerThatIsNotBerthsLeavesTheOutcomeUnknown(int status, boolean retried) {
    server.on("POST", answer(status, "{\"code\": \"GATEWAY\"}"));

    Result result = berth("load", orders(), "--retry-timeout", "5");

    assertThat(result.exit()).isEqualTo(75);
    assertThat(result.err()).contains("The outcome is unknown", server.posts().get(0).key());
    assertThat(server.posts()).hasSize(retried ? 2 : 1);
  }

  @Test
  void aRedirectIsShownAndNotFollowed() {
    HttpHandler moved =
        exchange -> {
          exchange.getResponseHeaders().set("Location", server.url() + "/elsewhere");
          answer(308, "").handle(exchange);
        };
    server.on("POST", moved);
    server.on("GET", moved);

    assertThat(berth("load", orders()).err())
        .contains("redirect to " + server.url() + "/elsewhere", "The outcome is unknown");
    assertThat(berth("tables").exit()).isOne();
    assertThat(server.requests).hasSize(2);
  }

  @Test
  void aServerThatWasNeverReachedLeavesNoDoubt() throws IOException {
    // Bound and not listening: the port refuses, and nobody else can take it meanwhile.
    try (Socket bound = new Socket()) {
      bound.bind(MockServer.ANY_PORT);
      Result result = berth("load", orders(), "--url", "127.0.0.1:" + bound.getLocalPort());
      assertThat(result.exit()).isEqualTo(75);
      assertThat(result.err()).contains("Cannot reach").doesNotContain("outcome is unknown");
    }
  }

  @Test
  void aSilentServerDoesNotHangAQuestion() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, MockServer.ANY_PORT.getAddress())) {
      URI url = URI.create("http://127.0.0.1:" + silent.getLocalPort());
      Client client = new Client(new Endpoint(url, Map.of(), null)).within(Duration.ofMillis(50));
      assertThatThrownBy(() -> client.tables(null)).hasMessageContaining("timed out");
    }
  }

  @Test
  void aLargeFileIsNotResentWhileTheSameLoadHoldsTheTable() {
    server.on("POST", problem(Code.RESOURCE_LOCKED, "1"), LOADED);
    server.on("GET", heldBy(HOLDER), heldBy(HOLDER), heldBy(HOLDER), heldBy(null));

    assertThat(berth("load", large()).exit()).isZero();
    assertThat(server.requests)
        .extracting(Request::method)
        .containsExactly("POST", "GET", "GET", "GET", "GET", "POST");
    assertThat(lockWaits()).containsExactly("60", "57");
  }

  @Test
  void waitingForATableBeingCreatedEndsAtTheDeadline() {
    server.on("POST", problem(Code.RESOURCE_LOCKED, "1"));
    server.on("GET /v1/leases", ok(new Lease.Listing(List.of(HOLDER))));

    assertThat(berth("load", large(), "--retry-timeout", "4").exit()).isEqualTo(75);
    assertThat(server.posts()).hasSize(1);
    assertThat(clock.now()).hasSeconds(4);
  }

  @Test
  void aTerminalSeesTheWaitUntilTheNextAttemptStarts() {
    interactive = true;
    server.on("POST", problem(Code.RESOURCE_LOCKED, "3"), LOADED);
    server.on("GET", heldBy(HOLDER), heldBy(null));

    assertThat(berth("load", orders()).err())
        .containsSubsequence(
            "Waiting for the table orders, held by node-a, 60 s left",
            "Waiting for the table, retrying in 3 s",
            "\r\033[K",
            "Uploading to orders: 0% of 15 B")
        .endsWith("\r\033[K")
        .doesNotContain("\n");
  }

  private String large() {
    return file("orders.csv", "1\n".repeat((int) RetryingUpload.LARGE));
  }

  private static HttpHandler heldBy(Lease holder) {
    return ok(new TableInfo("orders", List.of(), List.of(), holder));
  }

  private Stream<String> lockWaits() {
    return server.posts().stream()
        .map(it -> it.options().text(LoadOption.LOCK_WAIT).orElse("none"));
  }
}
