package dev.berth.server;

import dev.berth.node.DescriptorBudget;
import dev.berth.node.Log;
import dev.berth.node.ScheduledChore;
import dev.berth.node.StopDeadline;
import dev.berth.node.settings.BadSetting;
import dev.berth.node.settings.HttpSettings;
import dev.berth.node.settings.Settings;
import dev.berth.server.StopSequence.Step;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Starts the node, and stops it in order. Each step of the stop is a bean's {@code @PreDestroy}.
 * The container would run those late, in no order, and with a request open not at all; so the
 * sequence destroys the beans itself.
 */
@ApplicationScoped
public class Lifecycle {
  private static final Log LOG = Log.of(Lifecycle.class);
  private static final Duration STOP_WATCH = Duration.ofMillis(100);

  @Inject BeanManager container;
  @Inject Configuration configuration;

  private volatile @Nullable StopSequence sequence;
  private @Nullable ScheduledChore stopWatch;
  private @Nullable Thread hook;
  private boolean ownsProcess;

  void start(@Observes Startup event) {
    ownsProcess = configuration.ownsProcess();
    try {
      start();
    } catch (RuntimeException | Error e) {
      if (!ownsProcess) {
        throw e;
      }
      giveUp(e);
    }
  }

  void stop(@Observes Shutdown event) {
    stop();
  }

  /**
   * Blocks the container's shutdown, which keeps its pools open, until the sequence has run. It
   * runs only once.
   */
  void stop() {
    if (stopWatch != null) {
      stopWatch.stop();
    }
    StopSequence started = sequence;
    if (started != null) {
      started.run();
    }
    try {
      if (hook != null) {
        Runtime.getRuntime().removeShutdownHook(hook);
      }
    } catch (IllegalStateException e) {
      // The JVM is stopping, and the hook is about to end it.
    }
  }

  private void start() {
    Settings settings = get(Settings.class);
    requireTlsListener(settings.http());
    LOG.info(get(DescriptorBudget.class).describe());
    get(Metrics.class).observe(get(Engine.class), get(AdmissionLimits.class));
    if (ownsProcess) {
      // A node starts without its database, so this can come at any time.
      get(Engine.class).database.presence().refused().thenAccept(Lifecycle::giveUp);
    }
    Instance.Handle<LeaseHandBack> handBack = alone(LeaseHandBack.class);
    StopSequence stop =
        new StopSequence(
            get(StopDeadline.class),
            List.of(
                destroying("admission", AdmissionStep.class),
                destroying("housekeeping", HousekeepingStep.class),
                destroying("drain", DrainStep.class),
                destroying("sentry", SentryStep.class)),
            new Step("tail", handBack.get().checked(handBack::destroy)));
    sequence = stop;
    listenForStop(stop);
    LOG.info(
        ownsProcess ? "Berth is listening on " + address(settings.http()) : "Berth has started");
  }

  /** Ends the JVM, since Liberty would stay up without the application. */
  private static void giveUp(Throwable why) {
    if (why instanceof BadSetting) {
      LOG.warn("Berth cannot start: " + why.getMessage());
    } else {
      LOG.error("Berth cannot start", why);
    }
    Runtime.getRuntime().halt(why instanceof BadSetting ? Preflight.BAD_SETTING : 1);
  }

  /**
   * Only {@link Preflight} can turn TLS on, and a node configured for TLS must never serve plain
   * HTTP.
   */
  private static void requireTlsListener(HttpSettings http) {
    if (http.tls().isPresent() && !"https".equals(System.getenv(Preflight.SCHEME))) {
      throw BadSetting.of(
          "tls.cert",
          "works only in the environment or JVM_ARGS of berth-server. Start Berth with that, or"
              + " unset it and configure TLS in the Liberty server.");
    }
  }

  private static String address(HttpSettings http) {
    return http.host() + ":" + http.port() + (http.tls().isPresent() ? " with TLS" : "");
  }

  /**
   * A signal reaches the hook first. Nothing announces {@code server stop}, so it is watched for.
   */
  private void listenForStop(StopSequence stop) {
    if (ownsProcess) {
      // Left alone, Liberty would wait a minute for any request that is still open.
      hook = new Thread(() -> Runtime.getRuntime().halt(stop.run() ? 0 : 1), "berth-stop");
      Runtime.getRuntime().addShutdownHook(hook);
      StartupSignalAgent.handOver();
    }
    ChoreScheduler chores = get(ChoreScheduler.class);
    stopWatch =
        chores.every(
            STOP_WATCH,
            "stop watch",
            () -> {
              if (chores.serverIsStopping()) {
                boolean lastStepRan = stop.run();
                if (ownsProcess) {
                  // The command succeeds only if Liberty answers it, so Liberty gets the time left.
                  haltAfter(lastStepRan ? stop.timeLeft() : Duration.ZERO, lastStepRan ? 0 : 1);
                }
              }
            });
  }

  private static void haltAfter(Duration wait, int exitCode) {
    CompletableFuture.delayedExecutor(wait.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(() -> Runtime.getRuntime().halt(exitCode));
  }

  private Step destroying(String name, Class<?> type) {
    Instance.Handle<?> bean = alone(type);
    bean.get();
    return new Step(name, bean::destroy);
  }

  /**
   * The beans of one {@link Instance} are destroyed under one lock, so a step that overran would
   * block the next ones. Each step therefore gets its own.
   */
  private <T> Instance.Handle<T> alone(Class<T> type) {
    return container.createInstance().select(type).getHandle();
  }

  private <T> T get(Class<T> type) {
    return alone(type).get();
  }
}
