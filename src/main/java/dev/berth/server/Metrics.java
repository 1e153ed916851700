package dev.berth.server;

import dev.berth.database.Pool;
import dev.berth.lease.redis.RedisShard;
import dev.berth.load.LoadStats;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.MetricUnits;
import org.eclipse.microprofile.metrics.Tag;

/** Berth's MicroProfile Metrics. No label names a table or a token: /metrics needs no token. */
@ApplicationScoped
public class Metrics implements LoadStats {
  private static final Metadata LOADS = named("loads", "Loads that ended on this node");
  private static final Metadata ROWS = named("rows", "Rows of successful loads");
  private static final Metadata BYTES = named("bytes", "Body bytes of successful loads");
  private static final Metadata REFUSALS = named("refusals", "Requests answered with a problem");
  private static final Metadata DURATION =
      timed("load.duration", "From a load's arrival to its end");
  private static final Metadata LOCK_WAIT =
      timed("lock.wait", "Time queued before getting a table");

  @Inject MetricRegistry registry;

  @Override
  public void waitedForTable(Duration time) {
    registry.timer(LOCK_WAIT).update(time);
  }

  @Override
  public void finished(Load load, Duration time) {
    Tag mode = new Tag("mode", load.mode());
    registry.counter(LOADS, mode, new Tag("status", load.status().toString())).inc();
    registry.timer(DURATION).update(time);
    if (load.status() == Status.SUCCEEDED) {
      registry.counter(ROWS, new Tag("result", "loaded")).inc(load.rowsLoaded());
      registry.counter(ROWS, new Tag("result", "rejected")).inc(load.rowsRejected());
      registry.counter(BYTES).inc(load.bytes());
    }
  }

  void refused(Code code) {
    registry.counter(REFUSALS, new Tag("code", code.name())).inc();
  }

  /** Registers the figures that the node keeps by itself. */
  void observe(Engine engine, AdmissionLimits limits) {
    registry.gauge(
        named("loads.in.flight", "Direct loads and uploads under way"),
        limits.loads().permits()::taken);
    registry.gauge(
        named("leases.lost", "Leases that expired or were taken under a load"),
        engine.leases::lostCount);
    registry.gauge(
        named("database.up", "1 while the database answers"),
        () -> engine.database.presence().isUp() ? 1 : 0);
    engine
        .database
        .replica()
        .ifPresent(
            replica ->
                registry.gauge(
                    named("replica.up", "1 while the replica serves reads"),
                    () -> replica.isUp() ? 1 : 0));
    for (RedisShard member : engine.redis.members()) {
      registry.gauge(
          named("redis.up", "1 while a Redis member is in use"),
          () -> member.isUp() ? 1 : 0,
          new Tag("member", member.name()));
    }
    engine.database.pools().forEach(this::observe);
  }

  private void observe(Pool pool) {
    Tag name = new Tag("pool", pool.name());
    registry.gauge(named("pool.in.use", "Connections lent out"), pool::inUse, name);
    registry.gauge(
        named("pool.borrowed", "Connections asked for since the start"), pool::borrowed, name);
    registry.gauge(
        timed("pool.wait", "Time spent waiting for connections since the start"),
        () -> pool.waited().toNanos() / 1e9,
        name);
  }

  private static Metadata named(String name, String description) {
    return Metadata.builder().withName("berth." + name).withDescription(description).build();
  }

  private static Metadata timed(String name, String description) {
    return Metadata.builder(named(name, description)).withUnit(MetricUnits.SECONDS).build();
  }
}
