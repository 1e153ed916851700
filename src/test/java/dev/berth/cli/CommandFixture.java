package dev.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command inside the test's JVM, against a mock server and a fake clock. */
@Timeout(60)
abstract class CommandFixture {
  static final String CSV = "id,name\n1,Zoë\n";

  record Result(int exit, String out, String err) {}

  final MockServer server = new MockServer();
  final FakeClock clock = new FakeClock();
  final Map<String, String> environment = new HashMap<>(Map.of("BERTH_URL", server.url()));
  @TempDir Path directory;
  String stdin = "";
  boolean interactive;

  @AfterEach
  void stopServer() {
    server.close();
  }

  Result berth(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal = new Terminal(new PrintWriter(out), new PrintWriter(err), interactive);
    var in = new ByteArrayInputStream(stdin.getBytes(UTF_8));
    int exit = new Berth(environment, in, terminal, clock).run(args);
    return new Result(exit, out.toString(), err.toString());
  }

  String orders() {
    return file("orders.csv", CSV);
  }

  String file(String name, String content) {
    try {
      Path path = directory.resolve(name);
      Files.createDirectories(path.getParent());
      return Files.writeString(path, content).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The answer, once that much time has passed on the server. */
  HttpHandler after(int seconds, HttpHandler answer) {
    return exchange -> {
      clock.advance(Duration.ofSeconds(seconds));
      answer.handle(exchange);
    };
  }
}
