package dev.berth.cli;

import static dev.berth.cli.MockServer.load;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpHandler;
import dev.berth.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The command as a process of its own, since only that can be sent a signal. */
class InterruptTest extends CommandFixture {
  private static final HttpHandler SILENCE = exchange -> {};

  @Test
  void namesTheKeyOfTheFileInDoubtAndWhatIsLeft() throws IOException {
    server.on("POST", load("succeeded"), SILENCE);
    String b = file("b.csv", CSV);
    String c = file("c.csv", CSV);

    assertThat(errorsOf(interruptAtPost(2, start(orders(), b, c))))
        .containsSubsequence(
            "berth: " + b + ": Interrupted.",
            "It is safe to load it again, by itself, with --idempotency-key "
                + server.posts().get(1).key(),
            "Stopped with 2 of the files left, this one included.");
  }

  @Test
  void aDryRunLeavesNothingInDoubt() throws IOException {
    server.on("POST", SILENCE);
    String orders = orders();

    assertThat(errorsOf(interruptAtPost(1, start(orders, "--dry-run"))))
        .endsWith("berth: " + orders + ": Interrupted.");
  }

  @Test
  void aRunThatEndsByItselfSaysNothingOfIt() throws IOException, InterruptedException {
    server.on("POST", load("succeeded"));
    Process berth = start(orders());

    assertThat(errorsOf(berth)).noneMatch(line -> line.contains("Interrupted"));
    assertThat(berth.waitFor()).isZero();
  }

  private Process start(String... args) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    var command =
        new ProcessBuilder(
            java, "-cp", classes, Main.class.getName(), "load", "--url", server.url());
    command.command().addAll(List.of(args));
    return Programs.start(command);
  }

  /** By SIGTERM, which a JVM treats as it does Ctrl-C: a background build ignores SIGINT. */
  private Process interruptAtPost(int count, Process berth) {
    await().atMost(Duration.ofMinutes(1)).until(() -> server.posts().size() == count);
    berth.toHandle().destroy();
    return berth;
  }

  private static List<String> errorsOf(Process berth) throws IOException {
    return new String(berth.getErrorStream().readAllBytes(), UTF_8).lines().toList();
  }
}
