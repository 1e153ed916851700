package dev.berth.testing;

import static dev.berth.testing.Programs.unchecked;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;

/** A real {@code redis-server} on loopback. It keeps nothing over a restart unless told to save. */
public final class Redis implements AutoCloseable {
  private final Path program = Programs.findOrSkip("redis-server");
  private final Path directory = Programs.scratch("redis");
  private final int port = Programs.freePort();
  private final List<String> options;
  private Process process;

  private Redis(List<String> options) {
    this.options = options;
  }

  /** A server of the caller's own, with further options such as {@code --maxmemory}, {@code 1}. */
  public static Redis start(String... options) {
    Redis server = new Redis(List.of(options));
    server.launch();
    return server;
  }

  public String url() {
    return "redis://127.0.0.1:" + port;
  }

  /** Sends commands over a connection of their own. */
  public <T> T call(Function<Jedis, T> commands) {
    try (Jedis jedis =
        new Jedis(
            "127.0.0.1",
            port,
            DefaultJedisClientConfig.builder()
                .timeoutMillis(30_000)
                .serverDefaultProtocol()
                .build())) {
      return commands.apply(jedis);
    }
  }

  public void flushAll() {
    call(Jedis::flushAll);
  }

  /** Kills the server if it runs, and starts it again on the same port. */
  public void restart() {
    close();
    launch();
  }

  /** Stops the server in its tracks. Its sockets stay open. */
  public void freeze() {
    Programs.signal("STOP", Stream.of(process.toHandle()));
  }

  public void resume() {
    Programs.signal("CONT", Stream.of(process.toHandle()));
  }

  @Override
  public void close() {
    Programs.kill(process);
  }

  private void launch() {
    List<String> command =
        new ArrayList<>(
            List.of(program.toString(), "--bind", "127.0.0.1", "--port", "" + port, "--save", ""));
    command.addAll(options);
    Path log = directory.resolve("log");
    process =
        Programs.start(
            new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile()));
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(20))
        .until(() -> !process.isAlive() || Files.readString(log).contains("Ready to accept"));
    if (!process.isAlive()) {
      throw new AssertionError("Redis ended:\n" + unchecked(() -> Files.readString(log)));
    }
  }
}
