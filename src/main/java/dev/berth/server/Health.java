package dev.berth.server;

import dev.berth.database.Database;
import dev.berth.database.Pool;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import java.util.List;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The health checks. None waits for the database, and a database that is down restarts no node. */
@ApplicationScoped
public class Health {

  @Produces
  @Liveness
  static HealthCheck live(ChoreSupervisor supervisor) {
    return () -> downIfAny("berth", "dead", supervisor.dead());
  }

  @Produces
  @Readiness
  static HealthCheck database(Engine engine) {
    return () ->
        HealthCheckResponse.named("database").status(engine.database.presence().isUp()).build();
  }

  @Produces
  @Readiness
  static HealthCheck pools(Engine engine) {
    return () -> downIfAny("pools", "failing", failingPools(engine.database));
  }

  @Produces
  @Readiness
  static HealthCheck admitting(AdmissionLimits limits) {
    return () ->
        HealthCheckResponse.named("admitting").status(!limits.loads().permits().isClosed()).build();
  }

  /** All pools but the replica's, for which the primary stands in. */
  static List<Pool> needed(Database database) {
    return List.of(database.loads(), database.control(), database.reads());
  }

  static boolean serves(Database database) {
    return database.presence().isUp() && failingPools(database).isEmpty();
  }

  private static List<String> failingPools(Database database) {
    return needed(database).stream().filter(pool -> !pool.canLend()).map(Pool::name).toList();
  }

  private static HealthCheckResponse downIfAny(String check, String label, List<String> culprits) {
    return culprits.isEmpty()
        ? HealthCheckResponse.up(check)
        : HealthCheckResponse.named(check)
            .down()
            .withData(label, String.join(", ", culprits))
            .build();
  }
}
