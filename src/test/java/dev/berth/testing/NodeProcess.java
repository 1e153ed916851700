package dev.berth.testing;

import static dev.berth.testing.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real node: the distribution's {@code berth-server}, with a 256 MB heap, on loopback. */
public final class NodeProcess implements AutoCloseable {
  /** Liberty logs this, and stays up without the application. */
  private static final String APPLICATION_FAILED = "CWWKZ0002E";

  private static Path home;

  private final Map<String, String> environment = new HashMap<>();
  private final Path directory = Programs.scratch("server");
  private final int port = Programs.freePort();
  private int openFiles;
  private Process process;

  /** A node on the embedded database, not yet started. */
  public NodeProcess() {
    environment.put("BERTH_HTTP_PORT", Integer.toString(port));
    environment.put("BERTH_DATA_DIR", dataDir().toString());
    environment.put("JVM_ARGS", "-Xmx256m -XX:TieredStopAtLevel=1");
  }

  public NodeProcess(TestDatabase database) {
    this();
    environment.putAll(database.settings());
  }

  /**
   * The distribution, unpacked from its zip as a user would, somewhere with a space in its path.
   */
  public static synchronized Path home() {
    if (home == null) {
      Path elsewhere = Programs.scratch("dist ");
      Programs.run(List.of("unzip", "-q", "target/berth.zip", "-d", elsewhere.toString()));
      home = elsewhere.resolve("berth");
    }
    return home;
  }

  /** Starts several nodes at once. */
  public static void startAll(NodeProcess... nodes) {
    Stream.of(nodes).forEach(NodeProcess::launch);
    Stream.of(nodes).forEach(NodeProcess::awaitReady);
  }

  /** Sets an environment variable for the next start. */
  public NodeProcess with(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public NodeProcess withOpenFiles(int limit) {
    openFiles = limit;
    return this;
  }

  public NodeProcess start() {
    return launch().awaitReady();
  }

  /** Starts the process, also after an earlier one has ended, without waiting for it. */
  public NodeProcess launch() {
    process = Programs.start(builder().redirectOutput(directory.resolve("log").toFile()));
    return this;
  }

  public NodeProcess awaitReady() {
    return awaitHealth("ready");
  }

  /** Waits until {@code /health/live} or {@code /health/ready} is up. */
  public NodeProcess awaitHealth(String check) {
    await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(200))
        .failFast(
            () ->
                assertThat(process.isAlive() && !log().contains(APPLICATION_FAILED))
                    .as(this::log)
                    .isTrue())
        .untilAsserted(() -> assertThat(isUp(check)).as(this::log).isTrue());
    return this;
  }

  public Api api() {
    return new Api(URI.create(url() + "/"));
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  public int port() {
    return port;
  }

  public long pid() {
    return process.pid();
  }

  public Path dataDir() {
    return directory.resolve("data");
  }

  /** What the latest process has printed. */
  public String log() {
    return unchecked(() -> new String(Files.readAllBytes(directory.resolve("log")), UTF_8));
  }

  /** Sends {@code TERM}, {@code STOP} or {@code CONT}. */
  public void signal(String signal) {
    Programs.signal(signal, Stream.of(process.toHandle()));
  }

  /** Runs {@code berth-server stop}, and returns its exit code. */
  public int stopByCommand() {
    Process stop =
        Programs.start(builder("stop").redirectOutput(directory.resolve("stop.log").toFile()));
    return unchecked(stop::waitFor);
  }

  public int awaitExit() {
    if (!unchecked(() -> process.waitFor(2, TimeUnit.MINUTES))) {
      throw new AssertionError("The node is still running:\n" + log());
    }
    return process.exitValue();
  }

  /** {@code kill -9}. */
  public void kill() {
    Programs.kill(process);
  }

  @Override
  public void close() {
    if (process != null) {
      kill();
    }
  }

  private boolean isUp(String check) {
    return api()
        .send("GET", "health/" + check, BodyPublishers.noBody())
        .handle((answer, broken) -> answer != null && answer.status() == 200)
        .join();
  }

  private ProcessBuilder builder(String... arguments) {
    List<String> command = new ArrayList<>();
    if (openFiles > 0) {
      command.addAll(List.of("sh", "-c", "ulimit -n " + openFiles + " && exec \"$0\" \"$@\""));
    }
    command.add(home().resolve("bin/berth-server").toString());
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.startsWith("BERTH_"));
    builder.environment().putAll(environment);
    return builder;
  }
}
