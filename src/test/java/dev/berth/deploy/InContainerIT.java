package dev.berth.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.berth.lease.HeldLease;
import dev.berth.lease.LeaseEntity;
import dev.berth.lease.Leases;
import dev.berth.testing.Waits;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import jakarta.transaction.UserTransaction;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Runs inside Liberty, on its datasources, its transactions and its scheduler. */
@ArquillianTest
public class InContainerIT {
  private static final String DURATION = "berth.lease.duration";
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  /** Less than the gap to the connect timeout, which would end a validation too. */
  private static final Duration MARGIN = Duration.ofMillis(3500);

  private static final Executor OWN_THREAD = task -> new Thread(task).start();

  @Inject Leases leases;
  @Inject ManagedDataSources sources;
  @Inject UserTransaction transaction;

  @Deployment
  static WebArchive berthWithTestLibraries() throws IOException {
    // Arquillian's servlet comes in a web fragment, which the WAR's own descriptor shuts out.
    String descriptor =
        Files.readString(Path.of("src/main/webapp/WEB-INF/web.xml"))
            .replace("<absolute-ordering/>", "");
    WebArchive war = SharedServer.berthWar();
    war.delete("WEB-INF/web.xml");
    return war.setWebXML(new StringAsset(descriptor))
        .addClasses(ManagedDataSources.class, Waits.class)
        .addAsLibraries(jarOf(Assertions.class), jarOf(Awaitility.class), jarOf(Matcher.class));
  }

  @Test
  public void theLeaseEntityIsWrittenThroughTheControlDataSource() throws Exception {
    sql(
        """
        create table lease_writers (application text);
        create function note_writer() returns trigger language plpgsql as $$ begin
          insert into lease_writers values (current_setting('application_name')); return null; end $$;
        create trigger note_writer after insert or update on berth_lease
          for each row when (new.name = 'public.entity') execute function note_writer()""");

    HeldLease first = acquire("entity");
    assertThat(entity("entity")).containsExactly(first.grant().owner(), first.grant().token());
    leases.release(first);
    assertThat(entity("entity")).containsExactly(null, first.grant().token());
    HeldLease second = acquire("entity");
    leases.release(second);

    assertThat(second.grant().token()).isGreaterThan(first.grant().token());
    assertThat(sql("select string_agg(distinct application, ',') from lease_writers"))
        .isEqualTo("berth-control");
  }

  @Test
  public void aLeaseIsNotPartOfTheCallersTransaction() throws Exception {
    HeldLease lease;
    transaction.begin();
    try {
      lease = acquire("jta");
    } finally {
      transaction.rollback();
    }

    assertThat(entity("jta")).containsExactly(lease.grant().owner(), lease.grant().token());
    leases.release(lease);
  }

  @Test
  public void theManagedSchedulerRenewsALease() throws Exception {
    HeldLease lease = acquire("scheduled");
    try {
      // The lock holds the renewal still, so that its thread can be seen.
      try (Connection lock = hold("lock table berth_lease in share mode")) {
        System.setProperty(DURATION, "1h");

        assertThat(await().atMost(PATIENCE).until(InContainerIT::renewal, at -> !at.isEmpty()))
            .anyMatch(frame -> frame.startsWith("com.ibm.ws.concurrent.internal.ScheduledTask"));
      }
      Waits.until(() -> expiry("scheduled").isAfter(Instant.now().plus(Duration.ofMinutes(50))));
    } finally {
      System.clearProperty(DURATION);
      leases.release(lease);
    }
  }

  @Test
  public void aChangedDurationAppliesAtOnceAndTheLeaseOutlivesIt() {
    HeldLease lease = acquire("heartbeat");
    try {
      assertThat(expiry("heartbeat")).isAfter(Instant.now().plus(Duration.ofMinutes(4)));

      // Under the old duration, the next renewal would be 100 s away.
      System.setProperty(DURATION, "5s");
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> expiry("heartbeat").isBefore(Instant.now().plusSeconds(6)));

      Instant unlessRenewed = expiry("heartbeat");
      Waits.until(() -> Instant.now().isAfter(unlessRenewed));
      assertThat(leases.holder("public.heartbeat").orElseThrow().grant()).isEqualTo(lease.grant());
      assertThat(lease.hasEnded()).isFalse();
    } finally {
      System.clearProperty(DURATION);
      leases.release(lease);
    }
  }

  @Test
  public void anotherNodesLeaseGives409WithRetryAfterUntilItExpires() throws Exception {
    leases.release(acquire("taken"));
    sql(
        """
        update berth_lease set owner = 'another node', token = token + 1, watched = false,
          expires_at = 1000 * (extract(epoch from now()) + 300) where name = 'public.taken'""");

    HttpResponse<String> refused = load("taken");

    assertThat(refused.statusCode()).as(refused.body()).isEqualTo(409);
    assertThat(refused.body()).contains("RESOURCE_LOCKED");
    assertThat(refused.headers().firstValueAsLong("Retry-After").orElseThrow()).isBetween(1L, 30L);
    assertThat(sql("select to_regclass('taken')")).isNull();

    sql("update berth_lease set expires_at = 0 where name = 'public.taken'");
    assertThat(load("taken").statusCode()).isEqualTo(200);
    assertThat(sql("select count(*) from taken")).isEqualTo("1");
  }

  @Test
  public void anExhaustedPoolCostsTheWaitTimeoutAndStarvesNoLease() throws Exception {
    List<Connection> borrowed = new ArrayList<>();
    try {
      while (borrowed.size() < SharedServer.POOL_SIZE) {
        borrowed.add(connect(sources.loads));
      }

      assertTakes(
          SharedServer.WAIT_SECONDS,
          () ->
              assertThatThrownBy(() -> borrowed.add(connect(sources.loads)))
                  .isInstanceOf(SQLTransientConnectionException.class));
      leases.release(acquire("unstarved"));
    } finally {
      for (Connection connection : borrowed) {
        connection.close();
      }
    }
    awaitReady();
    assertThat(load("unstarved").statusCode()).isEqualTo(200);
  }

  @Test
  public void aLoginThatHangsCostsEachDataSourceTheConnectTimeout() throws Exception {
    // No pool has a connection of this role, and every login reads the locked table.
    sql("create role newcomer login");
    try (Connection lock = hold("lock table pg_db_role_setting")) {
      Stream.of(sources.loads, sources.control, sources.reads, sources.replica)
          .map(source -> CompletableFuture.runAsync(() -> assertLoginTimesOut(source), OWN_THREAD))
          .toList()
          .forEach(CompletableFuture::join);
    }
    sources.replica.getConnection("newcomer", "").close();
  }

  /** On the replica's pool, from which Berth itself borrows nothing here. */
  @Test
  public void aFrozenPooledConnectionCostsTheValidateTimeoutAndIsReplaced() throws Exception {
    Callable<String> backend = () -> sql(sources.replica, "select pg_backend_pid()");
    String frozen = backend.call();
    assertThat(backend.call()).isEqualTo(frozen);

    signal("STOP", frozen);
    try {
      assertTakes(
          SharedServer.VALIDATE_SECONDS, () -> assertThat(backend.call()).isNotEqualTo(frozen));
    } finally {
      signal("CONT", frozen);
    }
  }

  private HeldLease acquire(String table) {
    awaitReady();
    return leases.acquire("public." + table, null).orElseThrow();
  }

  private Instant expiry(String table) {
    return leases.holder("public." + table).orElseThrow().expiresAt();
  }

  /** The owner and token of a {@link LeaseEntity}, as the server's provider reads them. */
  private Object[] entity(String table) {
    Map<String, Object> onReads =
        Map.of(
            "jakarta.persistence.nonJtaDataSource", sources.reads,
            "jakarta.persistence.jdbc.user", "berth",
            "eclipselink.session-name", "observer");
    try (EntityManagerFactory factory = Persistence.createEntityManagerFactory("berth", onReads);
        EntityManager entities = factory.createEntityManager()) {
      return entities
          .createQuery("select l.owner, l.token from Lease l where l.name = :name", Object[].class)
          .setParameter("name", "public." + table)
          .getSingleResult();
    }
  }

  /** The stack of the thread that is renewing leases; empty if none is. */
  private static List<String> renewal() {
    return Thread.getAllStackTraces().values().stream()
        .map(stack -> Stream.of(stack).map(at -> at.getClassName() + "." + at.getMethodName()))
        .map(Stream::toList)
        .filter(stack -> stack.stream().anyMatch(at -> at.matches("dev.berth.lease.*\\.renew")))
        .findAny()
        .orElse(List.of());
  }

  private static void assertLoginTimesOut(DataSource source) {
    assertTakes(
        SharedServer.CONNECT_SECONDS,
        () ->
            assertThatThrownBy(() -> source.getConnection("newcomer", "").close())
                .isInstanceOf(SQLException.class)
                .hasStackTraceContaining("timed out"));
  }

  private static void assertTakes(int seconds, Callable<?> work) {
    Duration timeout = Duration.ofSeconds(seconds);
    long start = System.nanoTime();
    assertThat(CompletableFuture.runAsync(() -> call(work), OWN_THREAD))
        .succeedsWithin(timeout.plus(MARGIN));
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(timeout.minusMillis(200));
  }

  private static void call(Callable<?> work) {
    try {
      work.call();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  private String sql(String statements) throws SQLException {
    awaitReady();
    return sql(sources.reads, statements);
  }

  /** Runs statements, and returns the first value if they are a query. */
  private static String sql(DataSource source, String statements) throws SQLException {
    try (Connection connection = connect(source);
        Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(statements) ? statement.getResultSet() : null;
      return result != null && result.next() ? result.getString(1) : null;
    }
  }

  /** Takes a lock, which lasts until the result is closed. */
  private Connection hold(String lock) throws SQLException {
    Connection connection = connect(sources.reads);
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.execute(lock);
    }
    return connection;
  }

  private static Connection connect(DataSource source) throws SQLException {
    return source.getConnection("berth", null);
  }

  private static void signal(String signal, String pid) throws Exception {
    assertThat(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid).start().waitFor())
        .isZero();
  }

  private static void awaitReady() {
    Waits.until(() -> send(request("health/ready")).statusCode() == 200);
  }

  private static HttpResponse<String> load(String table) throws Exception {
    return send(
        request("berth/v1/tables/" + table + "/loads").POST(BodyPublishers.ofString("id\n1\n")));
  }

  private static HttpRequest.Builder request(String path) {
    String port = System.getProperty(SharedServer.PORT_PROPERTY);
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/" + path));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .build()
        .send(request.timeout(PATIENCE).build(), BodyHandlers.ofString());
  }

  private static File jarOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toFile();
  }
}
