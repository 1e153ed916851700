package dev.berth.server;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The health checks. None waits for the database, and a database that is down restarts no node. */
@ApplicationScoped
public class Health {

  @Produces
  @Liveness
  static HealthCheck live() {
    return () -> HealthCheckResponse.up("berth");
  }

  @Produces
  @Readiness
  static HealthCheck database(Engine engine) {
    return () ->
        HealthCheckResponse.named("database").status(engine.database.presence().isUp()).build();
  }

  @Produces
  @Readiness
  static HealthCheck admitting(Doors doors) {
    return () ->
        HealthCheckResponse.named("admitting").status(!doors.loads().permits().isClosed()).build();
  }
}
