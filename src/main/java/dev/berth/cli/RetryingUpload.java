package dev.berth.cli;

import dev.berth.wire.Code;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Lease;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Options;
import dev.berth.wire.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * <<<<<<< HEAD Sends one file until the server loads or refuses it, under one idempotency key.
 * ======= Sends one file, or one batch, until the server settles it, under one idempotency key.
 * >>>>>>> 2beb168 (wip)
 *
 * <p>Each attempt offers to queue on the server for all the waiting that is left. So it keeps its
 * place in line, starts the moment the table is free, and a busy table costs one upload.
 */
final class RetryingUpload {
  /** Above this, asking whether the table is free is cheaper than being refused again. */
  static final long LARGE = 1 << 20;

  private final CommandContext context;
  private final String table;
  private final Options options;
  private final Map<String, String> headers;
  private final UploadBody content;
  private final Function<Options, LoadOrBatch> post;
  private final Retry retry;
  private final HolderLookup holders;
  private @Nullable Failure lockedOut;
  private boolean mayHaveCommitted;

  /**
   * Sends nothing yet.
   *
   * @param table the one whose holder is shown and waited for
   * @param post makes one attempt, with these options
   */
  RetryingUpload(
      CommandContext context,
      String table,
      Options options,
      Map<String, String> headers,
      UploadBody content,
      Function<Options, LoadOrBatch> post) {
    this.context = context;
    this.table = table;
    this.options = options;
    this.headers = headers;
    this.content = content;
    this.post = post;
    this.retry = context.retry();
    this.holders = new HolderLookup(context.client(), table);
  }

  LoadOrBatch send() {
    try {
      return retry.run(this::attempt);
    } catch (Failure failure) {
      if (mayHaveCommitted && !options.dryRun() && !refusedTheFile(failure)) {
        adviceInDoubt().forEach(failure.inDoubt()::advise);
      }
      throw failure;
    }
  }

  /** What to do when no answer came. A dry run leaves nothing in doubt. */
  List<String> adviceInDoubt() {
    if (options.dryRun()) {
      return List.of();
    }
    String key = headers.get(IdempotencyKey.HEADER);
    return List.of(
        "The outcome is unknown: the server may have taken this file. 'berth loads' shows it if so.",
        headers.containsKey(KeyOptions.DIGEST)
            ? "It is safe to load it again with --once. Its key is " + key
            : "It is safe to load it again, by itself, with --idempotency-key " + key);
  }

  private LoadOrBatch attempt() {
    if (lockedOut != null && content.length() > LARGE) {
      waitForHolder(lockedOut);
    }
    Options sent = withLockWait();
    Duration lockWait = Duration.ofSeconds(sent.count(LoadOption.LOCK_WAIT).orElse(0));
    content.rewind();
    showProgress(lockWait);
    Duration start = context.clock().now();
    try {
      return post.apply(sent);
    } catch (Failure failure) {
      content.checkUnchanged();
      lockedOut = failure.is(Code.RESOURCE_LOCKED) ? failure : null;
      if (lockedOut != null) {
        Duration took = context.clock().since(start);
        retry.charge(took.compareTo(lockWait) < 0 ? took : lockWait);
      }
      mayHaveCommitted |= failure.leavesDoubt();
      throw failure;
    }
  }

  private Options withLockWait() {
    long seconds = retry.remaining().toSeconds();
    return seconds == 0 || options.has(LoadOption.LOCK_WAIT) || headers.containsKey("Prefer")
        ? options
        : options.with(LoadOption.LOCK_WAIT, Long.toString(seconds));
  }

  /**
   * Waits for this holder only. If others keep taking the table, only queueing on the server gets
   * it.
   */
  private void waitForHolder(Failure refusal) {
    Lease holder = holders.current().orElse(null);
    if (holder != null
        && !retry.waitWhile(() -> holders.stillHolds(holder), Wording.waitingFor(table, holder))) {
      throw refusal;
    }
  }

  private void showProgress(Duration lockWait) {
    if (context.terminal().interactive()) {
      // The server is silent while a load queues, so the only sign is who held the table before.
      Optional<Lease> ahead = lockWait.isZero() ? Optional.empty() : holders.current();
      context
          .terminal()
          .showStatus(
              new UploadStatus(
                  table, content, context.clock(), holders, ahead.orElse(null), lockWait));
    }
  }

  /** A key that had committed would have been answered with that result, not with a 422. */
  private static boolean refusedTheFile(Failure failure) {
    Problem problem = failure.problem();
    return problem != null && problem.status() == Code.INVALID_VALUE.status();
  }
}
