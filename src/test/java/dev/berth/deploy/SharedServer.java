package dev.berth.deploy;

import static dev.berth.testing.Programs.unchecked;

import dev.berth.testing.Api;
import dev.berth.testing.Postgres;
import dev.berth.testing.Programs;
import dev.berth.testing.TestDatabase;
import dev.berth.testing.Waits;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jboss.arquillian.container.spi.ContainerRegistry;
import org.jboss.arquillian.core.api.annotation.Observes;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/**
 * Gives Arquillian a plain Liberty server on PostgreSQL. It is prepared by the code blocks of
 * docs/deploying.md, so that the page cannot drift from what works.
 */
public class SharedServer implements LoadableExtension {
  // Compile-time constants, so that tests inside the server can use them without this class.
  static final String PORT_PROPERTY = "test.http.port";
  static final int POOL_SIZE = 3;
  static final int CONNECT_SECONDS = 6;
  static final int WAIT_SECONDS = 2;
  static final int VALIDATE_SECONDS = 2;

  private static final int PORT = Programs.freePort();

  /** Arquillian looks for a running server by its name, and would find that of another build. */
  private static final String NAME = "shared-" + PORT;

  private static final Path USR = Programs.scratch("liberty");
  private static final Path DIRECTORY = USR.resolve("servers/" + NAME);
  private static TestDatabase database;

  static WebArchive berthWar() {
    return ShrinkWrap.createFromZipFile(WebArchive.class, new File("target/berth.war"));
  }

  static TestDatabase database() {
    return database;
  }

  /** The server's root, or an application's such as {@code berth/}. */
  static Api api(String root) {
    return new Api(URI.create("http://127.0.0.1:" + PORT + "/" + root));
  }

  static void awaitReady() {
    Waits.until(() -> api("").get("health/ready").status() == 200);
  }

  static String log() {
    return unchecked(() -> Files.readString(DIRECTORY.resolve("logs/messages.log")));
  }

  @Override
  public void register(ExtensionBuilder builder) {
    builder.observer(SharedServer.class);
  }

  public void create(@Observes ContainerRegistry containers) throws IOException {
    database = Postgres.start().newDatabase(); // Its own, since a test blocks every login.
    Files.createDirectories(DIRECTORY.resolve("apps"));
    Programs.run(List.of("env", "SERVER=" + DIRECTORY, "sh", "-ec", documented("sh")));
    Files.writeString(
        DIRECTORY.resolve("bootstrap.properties"),
        documented("properties")
                .replace("/var/lib/berth", USR.resolve("data").toString())
                .replaceFirst("jdbc:.*", database.settings().get("BERTH_DB_URL"))
            + """
          %s=%s
          berth.db.pool.size=%s
          berth.db.connect.timeout=%ss
          berth.db.wait.timeout=%ss
          berth.db.validate.timeout=%ss
          """
                .formatted(
                    PORT_PROPERTY,
                    PORT,
                    POOL_SIZE,
                    CONNECT_SECONDS,
                    WAIT_SECONDS,
                    VALIDATE_SECONDS));
    // Arquillian adds and removes the application's element. Liberty is to notice that quickly.
    Files.writeString(
        DIRECTORY.resolve("server.xml"),
        """
        <server>
          <featureManager><feature>servlet-6.0</feature></featureManager>
          <httpEndpoint id="defaultHttpEndpoint" host="127.0.0.1" httpPort="%s" httpsPort="-1"/>
          <config monitorInterval="100ms"/>
          <applicationMonitor updateTrigger="disabled" dropinsEnabled="false"/>
          %s
        </server>
        """
            .formatted(PORT, documented("xml").replaceFirst("(?s)<webApplication.*", "")));
    containers
        .getContainer("liberty")
        .getContainerConfiguration()
        .overrideProperty("serverName", NAME)
        .overrideProperty("usrDir", USR.toString())
        .overrideProperty("httpPort", String.valueOf(PORT));
  }

  /** The first code block of a language in the page's section on shared servers. */
  private static String documented(String language) throws IOException {
    String page = Files.readString(Path.of("docs/deploying.md"));
    String fence = "```" + language + "\n";
    int start = page.indexOf(fence, page.indexOf("## A shared Liberty server")) + fence.length();
    return page.substring(start, page.indexOf("```", start)).stripIndent();
  }
}
