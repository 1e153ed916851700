package dev.berth.deploy;

import static dev.berth.testing.Programs.unchecked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.berth.node.settings.Settings;
import dev.berth.node.settings.SettingsReader;
import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.Programs;
import dev.berth.wire.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * The Containerfile's last stage without an engine, and what a platform sees of it: probes, metrics
 * and JSON logs. A directory stands for the image's root, and the node stays on loopback.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ContainerIT {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final String TOKEN = "throwaway-secret-for-one-test";
  private static final Path IMAGE = Programs.scratch("image");
  private static final Path OUT = Programs.scratch("container").resolve("out");
  private static final int PORT = Programs.freePort();
  private static final Api API = new Api(URI.create("http://127.0.0.1:" + PORT + "/"));
  private static Process node;

  @BeforeAll
  static void start() throws IOException {
    Path home = inImage(found("Containerfile", "COPY --from=build \\S+ (\\S+)").get(0));
    Path volume = Files.createDirectories(inImage(found("Containerfile", "VOLUME (\\S+)").get(0)));
    Programs.run(List.of("unzip", "-q", "target/berth.zip", "-d", home.getParent().toString()));
    Programs.run(List.of("chmod", "-R", "a+rX,a-w", IMAGE.toString()));
    Programs.run(List.of("chmod", "a+w", volume.toString()));

    String entryPoint = found("Containerfile", "ENTRYPOINT \\[\"(\\S+)\"]").get(0);
    node = Programs.start(inContainer(inImage(entryPoint).toString()).redirectOutput(OUT.toFile()));
    await()
        .atMost(Duration.ofMinutes(3))
        .failFast(() -> assertThat(node.isAlive()).as(output()).isTrue())
        .ignoreExceptions()
        .until(() -> API.get("health/ready").status() == 200);
  }

  @AfterAll
  static void stop() {
    if (node != null) {
      Programs.kill(node);
    }
    Programs.run(List.of("chmod", "-R", "u+w", IMAGE.toString()));
  }

  @Test
  void theImageDoesNotStartWithoutAToken() {
    assertThatThrownBy(() -> Settings.read(SettingsReader.of(imageEnvironment())))
        .hasMessageContaining("berth.token");
  }

  @Test
  void theProbesOfKubernetesPassWithoutAToken() {
    assertThat(found("deploy/kubernetes.yaml", "path: /(\\S+)"))
        .hasSize(3)
        .allSatisfy(probe -> assertThat(API.get(probe).status()).isEqualTo(200));
  }

  @Test
  void theHealthCheckOfComposePasses() throws InterruptedException {
    String command = found("deploy/compose.yaml", "test: \\[CMD, berth, (\\w+)]").get(0);
    ProcessBuilder check =
        inContainer(inImage("/opt/berth/bin/berth").toString(), command, "--url", "" + API.base());

    assertThat(Programs.start(check).waitFor()).isZero();
  }

  @Test
  void aLoadAndARefusalShowInTheMetricsAndTheLog() {
    String id = API.withToken(TOKEN).post("orders", Csv.rows(1, 3)).load().id();
    assertThat(API.post("orders", Csv.rows(1, 3)).status()).isEqualTo(401);

    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(API.get("metrics").body())
                    .containsPattern("berth_loads_total\\{mode=\"append\".*\"succeeded\".*} 1")
                    .containsPattern("berth_rows_total\\{.*result=\"loaded\".*} 3")
                    .containsPattern("berth_refusals_total\\{code=\"UNAUTHENTICATED\".*} 1")
                    .containsPattern("berth_load_duration_seconds_count\\{.*} 1")
                    .contains("berth_lock_wait_seconds", "berth_leases_lost", "berth_pool_wait"));
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(output().lines().filter(line -> line.contains(id)))
                    .singleElement()
                    .satisfies(line -> assertThat(message(line)).contains("table=orders")));
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void sigtermEndsItCleanlyAndEveryLineWasJson() throws InterruptedException {
    node.destroy();

    assertThat(node.waitFor(1, TimeUnit.MINUTES)).isTrue();
    assertThat(node.exitValue()).as(output()).isZero();
    // Liberty's launcher begins with an empty line.
    assertThat(output().stripLeading().lines().map(ContainerIT::message))
        .anyMatch(message -> message.startsWith("Stopped in"));
    assertThat(output()).doesNotContain(TOKEN, "\"loglevel\":\"ERROR\"");
  }

  private static ProcessBuilder inContainer(String... command) {
    List<String> all = new ArrayList<>();
    if (ROOT) {
      all.addAll(List.of("setpriv", "--reuid=10001", "--regid=10001", "--clear-groups"));
    }
    all.addAll(List.of(command));
    ProcessBuilder builder =
        new ProcessBuilder(all).directory(IMAGE.toFile()).redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment.keySet().retainAll(List.of("PATH", "JAVA_HOME"));
    imageEnvironment()
        .forEach(
            (name, value) ->
                environment.put(name, value.startsWith("/") ? inImage(value).toString() : value));
    environment.put("BERTH_HTTP_HOST", "127.0.0.1");
    environment.put("BERTH_HTTP_PORT", String.valueOf(PORT));
    environment.put("BERTH_TOKEN", TOKEN);
    environment.put("BERTH_LOG_FORMAT", "json");
    environment.put("JVM_ARGS", "-XX:TieredStopAtLevel=1");
    return builder;
  }

  private static Map<String, String> imageEnvironment() {
    Map<String, String> environment = new HashMap<>();
    for (String pair : found("Containerfile", "ENV (\\S+=\\S+)")) {
      String[] parts = pair.split("=", 2);
      environment.put(parts[0], parts[1]);
    }
    return environment;
  }

  private static Path inImage(String absolute) {
    return IMAGE.resolve(absolute.substring(1));
  }

  /** The first group of each match in a file. */
  private static List<String> found(String file, String pattern) {
    return Pattern.compile(pattern)
        .matcher(unchecked(() -> Files.readString(Path.of(file))))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  private static String output() {
    return unchecked(() -> Files.readString(OUT));
  }

  private static String message(String line) {
    return String.valueOf(Json.read(Map.class, line).get("message"));
  }
}
