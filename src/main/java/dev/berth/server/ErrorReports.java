package dev.berth.server;

import dev.berth.node.Log;
import io.sentry.JsonSerializer;
import io.sentry.SentryClient;
import io.sentry.SentryEvent;
import io.sentry.SentryOptions;
import io.sentry.protocol.SentryException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where faults in Berth itself go: to the log, and with a DSN to Sentry. */
final class ErrorReports {
  private static final Log LOG = Log.of(ErrorReports.class);

  /** A bare client: {@code Sentry.init} would add a shutdown hook and global handlers. */
  private final @Nullable SentryClient sentry;

  ErrorReports(Optional<String> dsn) {
    sentry = dsn.map(ErrorReports::connect).orElse(null);
  }

  void report(Throwable fault) {
    LOG.error("Berth failed unexpectedly", fault);
    if (sentry != null) {
      sentry.captureException(fault);
    }
  }

  /** Waits for reports that are on their way, and then lets the client go. */
  void flush(Duration wait) {
    if (sentry != null) {
      sentry.flush(wait.toMillis());
      sentry.close(true);
    }
  }

  private static SentryClient connect(String dsn) {
    SentryOptions options = new SentryOptions();
    options.setDsn(dsn);
    options.setSerializer(new JsonSerializer(options));
    options.setAttachServerName(false);
    options.addInAppInclude("dev.berth");
    options.setBeforeSend((event, hint) -> withoutMessages(event));
    return new SentryClient(options);
  }

  /** An exception's message may quote a row or a secret. Its type and its stack cannot. */
  private static SentryEvent withoutMessages(SentryEvent event) {
    List<SentryException> exceptions = Objects.requireNonNullElse(event.getExceptions(), List.of());
    exceptions.forEach(exception -> exception.setValue(null));
    return event;
  }
}
