package dev.berth.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.access.Sender;
import dev.berth.catalog.Previews;
import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.ledger.LoadRecord;
import dev.berth.load.LoadStats;
import dev.berth.load.Request;
import dev.berth.load.body.BodySource;
import dev.berth.node.ScheduledChore;
import dev.berth.node.settings.Settings;
import dev.berth.node.settings.SettingsReader;
import dev.berth.server.Engine;
import dev.berth.table.Table;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Options;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import dev.berth.wire.TableInfo;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** A node without Liberty or HTTP, on a real database. Nothing ticks unless a test starts it. */
public final class InProcessNode implements AutoCloseable {
  public final Engine engine;
  public final AtomicReference<Duration> leaseDuration;
  private final ScheduledExecutorService scheduler = Executors.newScheduledThreadPool(4);
  private final List<Throwable> faults = new CopyOnWriteArrayList<>();
  private final KeptConnections connections;

  public InProcessNode(TestDatabase database) {
    this(database, Map.of());
  }

  /** Takes further {@code BERTH_*} settings. */
  public InProcessNode(TestDatabase database, Map<String, String> more) {
    Map<String, String> given = new HashMap<>(database.settings());
    given.put("BERTH_DB_KIND", database.kind());
    given.put("BERTH_DATA_DIR", Programs.scratch("node").toString());
    given.putAll(more);
    Settings settings = Settings.read(SettingsReader.of(given));
    leaseDuration = new AtomicReference<>(settings.lease().duration());
    connections = new KeptConnections(database.nodeSource());
    DataSource source = connections.dataSource();
    engine =
        new Engine(
            settings,
            leaseDuration::get,
            new Database.DataSources(source, source, source, source),
            new NoStats(),
            faults::add);
    engine.database.presence().require();
  }

  /** Repeats one of the node's chores until the node is closed. */
  public ScheduledChore every(Duration period, Runnable chore) {
    return new ScheduledChore(
        scheduler,
        period,
        chore,
        failure -> {
          if (!(failure instanceof DatabaseException)) {
            faults.add(failure);
          }
        });
  }

  public Request request(String table, String query, long length, String key) {
    return new Request(
        engine.tables.named(table),
        Options.parse(query),
        new Sender(null, true),
        null,
        length,
        length,
        key == null ? null : IdempotencyKey.read(key, null),
        List.of());
  }

  public Load load(String table, String query, String body) {
    return load(table, query, body.getBytes(UTF_8), null);
  }

  /** Loads directly, or throws the {@link Refusal} that a caller would get. */
  public Load load(String table, String query, byte[] body, String key) {
    return load(table, query, new ByteArrayInputStream(body), body.length, key);
  }

  public Load load(String table, String query, InputStream body, long length, String key) {
    return explained(
        () -> engine.directLoads.load(request(table, query, length, key), BodySource.of(body)));
  }

  public CompletableFuture<Load> loadMeanwhile(
      String table, String query, String body, String key) {
    return CompletableFuture.supplyAsync(
        () -> load(table, query, body.getBytes(UTF_8), key), engine.workers);
  }

  /** Accepts a background load, which this node then starts by itself. */
  public Load accept(String table, String query, String body, String key) {
    byte[] bytes = body.getBytes(UTF_8);
    return explained(
        () ->
            engine.backlog.accept(
                request(table, query, bytes.length, key),
                BodySource.of(new ByteArrayInputStream(bytes))));
  }

  /** The problem with which a load is refused. */
  public Problem refusal(String table, String query, String body) {
    return problemOf(() -> load(table, query, body));
  }

  public static Problem problemOf(Supplier<?> request) {
    Object answer;
    try {
      answer = request.get();
    } catch (RuntimeException e) {
      if ((e instanceof Refusal ? e : e.getCause()) instanceof Refusal refusal) {
        return refusal.problem();
      }
      throw e;
    }
    throw new AssertionError("Expected a refusal, but got " + answer);
  }

  public Load status(String id) {
    return engine
        .database
        .reads()
        .get(s -> engine.ledger.queries().find(s, id))
        .orElseThrow()
        .toLoad();
  }

  public Optional<Table> describe(String table) {
    return engine
        .database
        .reads()
        .get(
            s ->
                engine
                    .database
                    .dialect()
                    .catalog()
                    .describe(s, engine.tables.resolve(s, engine.tables.named(table))));
  }

  /** A table's rows, as the API shows them. */
  public List<List<String>> rows(String table) {
    Table definition = describe(table).orElseThrow();
    return engine
        .database
        .reads()
        .get(
            s ->
                Json.read(
                    TableInfo.Rows.class,
                    new Previews(engine.database.dialect()).rows(s, definition, 10_000)))
        .rows();
  }

  /** Fails if Berth met a fault of its own. */
  @Override
  public void close() {
    scheduler.shutdownNow();
    engine.taskWorkers.close();
    engine.close();
    connections.close();
    if (!faults.isEmpty()) {
      throw new AssertionError("Berth failed unexpectedly", faults.get(0));
    }
  }

  private Load explained(Supplier<List<LoadRecord>> request) {
    try {
      return request.get().get(0).toLoad();
    } catch (RuntimeException e) {
      throw engine.failures.explain(e);
    }
  }

  private static final class NoStats implements LoadStats {
    @Override
    public void waitedForTable(Duration time) {}

    @Override
    public void finished(Load load, Duration time) {}
  }
}
