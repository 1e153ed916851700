package dev.berth.server;

import static jakarta.annotation.Resource.AuthenticationType.APPLICATION;

import dev.berth.api.Access;
import dev.berth.api.Replies;
import dev.berth.api.Watchers;
import dev.berth.catalog.Tables;
import dev.berth.database.Database;
import dev.berth.database.LibertyConnections;
import dev.berth.lease.Leases;
import dev.berth.ledger.BlobStore;
import dev.berth.ledger.ChangeFeed;
import dev.berth.ledger.LoadQueries;
import dev.berth.load.Admission;
import dev.berth.load.DirectLoads;
import dev.berth.load.RunningLoads;
import dev.berth.node.DescriptorBudget;
import dev.berth.node.NodeId;
import dev.berth.node.Permits;
import dev.berth.node.StopDeadline;
import dev.berth.node.settings.BadSetting;
import dev.berth.node.settings.DatabaseKind;
import dev.berth.node.settings.Settings;
import dev.berth.task.Backlog;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Builds the {@link Engine} on the server's datasources, and offers its parts for injection. */
@ApplicationScoped
public class Wiring {
  // Not shareable: a closed connection goes back to its pool at once, not when the request ends.
  @Resource(lookup = "jdbc/berth/loads", shareable = false, authenticationType = APPLICATION)
  @Nullable DataSource loads;

  @Resource(lookup = "jdbc/berth/control", shareable = false, authenticationType = APPLICATION)
  @Nullable DataSource control;

  @Resource(lookup = "jdbc/berth/reads", shareable = false, authenticationType = APPLICATION)
  @Nullable DataSource reads;

  @Resource(lookup = "jdbc/berth/replica", shareable = false, authenticationType = APPLICATION)
  @Nullable DataSource replica;

  @Produces
  @Singleton
  Engine engine(
      Settings settings, Configuration configuration, Metrics metrics, ErrorReports errors) {
    if (loads == null || control == null || reads == null || replica == null) {
      throw new BadSetting(
          "The server's configuration lacks the datasources jdbc/berth/*, or their driver.");
    }
    if (settings.database().kind() != DatabaseKind.POSTGRESQL) {
      LibertyConnections.check(loads);
    }
    return new Engine(
        settings,
        configuration.leaseDuration(settings.lease().duration()),
        new Database.DataSources(loads, control, reads, replica),
        metrics,
        errors::report);
  }

  @Produces
  @Singleton
  static DescriptorBudget budget(Settings settings) {
    return DescriptorBudget.ofThisProcess(settings);
  }

  @Produces
  @Singleton
  static StopDeadline stopDeadline(Settings settings) {
    return new StopDeadline(settings.stop(), System::nanoTime);
  }

  @Produces
  @Singleton
  static ErrorReports errorReports(Settings settings) {
    return new ErrorReports(settings.sentryDsn());
  }

  @Produces
  @Singleton
  static ChoreSupervisor supervisor() {
    return new ChoreSupervisor();
  }

  @Produces
  @Singleton
  static AdmissionLimits limits(Engine engine, DescriptorBudget budget) {
    return new AdmissionLimits(
        new Admission("loads", new Permits(budget.loads().granted(), engine.share), engine.workers),
        new Admission(
            "other requests",
            new Permits(DescriptorBudget.OTHER_REQUESTS, engine.share),
            engine.workers));
  }

  @Produces
  @Singleton
  static Replies replies(Engine engine, AdmissionLimits limits, Metrics metrics) {
    return new Replies(limits.loads(), limits.reads(), engine.failures::explain, metrics::refused);
  }

  @Produces
  @Singleton
  static Access access(Engine engine, Settings settings) {
    return new Access(settings.tokens(), engine.tables::defaultSchema);
  }

  @Produces
  @Singleton
  static Watchers watchers(Engine engine, DescriptorBudget budget) {
    return new Watchers(
        new ChangeFeed(engine.database, engine.ledger.queries()),
        new Permits(budget.watchers().granted(), engine.share),
        engine.workers);
  }

  @Produces
  static NodeId node(Engine engine) {
    return engine.node;
  }

  @Produces
  static Database database(Engine engine) {
    return engine.database;
  }

  @Produces
  static Leases leases(Engine engine) {
    return engine.leases;
  }

  @Produces
  static Tables tables(Engine engine) {
    return engine.tables;
  }

  @Produces
  static LoadQueries history(Engine engine) {
    return engine.ledger.queries();
  }

  @Produces
  static BlobStore blobs(Engine engine) {
    return engine.ledger.blobs();
  }

  @Produces
  static RunningLoads running(Engine engine) {
    return engine.running;
  }

  @Produces
  static DirectLoads directLoads(Engine engine) {
    return engine.directLoads;
  }

  @Produces
  static Backlog backlog(Engine engine) {
    return engine.backlog;
  }
}
