package dev.berth.load;

import dev.berth.input.ReadOptions;
import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt at one load, on this node. Other threads watch its progress and may abort it. */
public final class Job implements AutoCloseable {
  /**
   * Which load this is.
   *
   * @param table the table's name as users see it
   * @param attempt from 1; 0 for a background load that is still being accepted
   */
  public record Identity(
      String id, String table, Instant createdAt, boolean background, int attempt) {}

  private final Identity identity;
  private final Order order;
  private final ReadOptions readOptions;
  private final Spool spool;
  private final Rejects rejects;
  private final Progress progress;
  private final Entry entry;
  private final Semaphore wakeUps = new Semaphore(0);
  private volatile @Nullable String fingerprint;
  private volatile @Nullable String sha256;
  private volatile boolean foundEmpty;
  private volatile CompletableFuture<Supplier<Load>> result = new CompletableFuture<>();
  private volatile long queuedAt;
  private @Nullable RuntimeException aborted;
  private @Nullable Consumer<RuntimeException> stopWork;

  /**
   * {@code length} is the body's size if known, else negative. A form's file is a little smaller.
   */
  public Job(Identity identity, Order order, long length, SpoolSpace space) {
    this.identity = identity;
    this.order = order;
    this.readOptions =
        ReadOptions.of(order.options(), order.contentType(), order.sender().mayAlter());
    Supplier<Spool> spools = () -> new Spool(space, order.sender().tokenName());
    this.spool = spools.get();
    this.rejects = new Rejects(spools);
    this.progress = new Progress(() -> Math.max(spool.isComplete() ? 0 : length, spool.written()));
    this.entry = new Entry();
  }

  public static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }

  public Identity identity() {
    return identity;
  }

  public String id() {
    return identity.id();
  }

  public Order order() {
    return order;
  }

  public Spool spool() {
    return spool;
  }

  /** Stands for the options and the body, once a body with a key has arrived. */
  public @Nullable String fingerprint() {
    return fingerprint;
  }

  public void setFingerprint(@Nullable String fingerprint) {
    this.fingerprint = fingerprint;
  }

  /** The body's digest in hex: under a content key from the start, else as {@link #fingerprint}. */
  public @Nullable String sha256() {
    return sha256;
  }

  public void setSha256(@Nullable String sha256) {
    this.sha256 = sha256;
  }

  /** From any thread: stops the job wherever it is, and makes it throw the reason. */
  public synchronized void abort(RuntimeException reason) {
    if (aborted == null) {
      aborted = reason;
      spool.fail(reason);
      whenAborted(stopWork);
      wake();
    }
  }

  /** The load as it stands while it waits or runs, or after it has failed. */
  public Load view(Status status, @Nullable Problem error) {
    Outcome sofar =
        new Outcome(progress.rows(), 0, rejects.count(), false, List.of(), List.of(), null);
    return view(status, sofar, progress.bytesRead(), error);
  }

  /** Whether this attempt has a record: for a background load, whether it has been claimed. */
  public boolean isRecorded() {
    return entry.state() == Entry.State.PRESENT;
  }

  @Override
  public void close() {
    spool.close();
    rejects.close();
  }

  Load succeeded(Outcome outcome) {
    return view(Status.SUCCEEDED, outcome, spool.size(), null);
  }

  /** Whether the table had no rows when this job's transaction began. */
  boolean foundEmpty() {
    return foundEmpty;
  }

  void setFoundEmpty(boolean foundEmpty) {
    this.foundEmpty = foundEmpty;
  }

  ReadOptions readOptions() {
    return readOptions;
  }

  Rejects rejects() {
    return rejects;
  }

  Progress progress() {
    return progress;
  }

  Entry entry() {
    return entry;
  }

  /** Sets what an abort must stop besides the reading; null once there is nothing. */
  synchronized void whenAborted(@Nullable Consumer<RuntimeException> stopWork) {
    this.stopWork = stopWork;
    if (aborted != null && stopWork != null) {
      stopWork.accept(aborted);
    }
  }

  synchronized boolean isAborted() {
    return aborted != null;
  }

  /** Readies the job for a turn, whose result may come from the thread of another job. */
  void expectResult() {
    result = new CompletableFuture<>();
    queuedAt = System.nanoTime();
  }

  Duration queuedFor() {
    return Duration.ofNanos(System.nanoTime() - queuedAt);
  }

  /** Hands over a turn's result: a supplier that returns the load, or throws why it failed. */
  void deliver(Supplier<Load> load) {
    result.complete(load);
    wake();
  }

  Load awaitResult() {
    return result.join().get();
  }

  synchronized void checkNotAborted() {
    if (aborted != null) {
      throw aborted;
    }
  }

  /** Waits until {@link #wake} or an abort; false if the time ran out first. */
  boolean pause(Duration time) {
    try {
      if (!wakeUps.tryAcquire(time.toNanos(), TimeUnit.NANOSECONDS)) {
        return false;
      }
      wakeUps.drainPermits();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      abort(Admission.stopping());
    }
    return true;
  }

  void wake() {
    wakeUps.release();
  }

  private Load view(Status status, Outcome outcome, long bytesRead, @Nullable Problem error) {
    return new Load(
        identity.id(),
        identity.table(),
        order.mode().toString(),
        status,
        false,
        order.dryRun(),
        identity.attempt(),
        outcome.rowsRead(),
        outcome.rowsLoaded(),
        outcome.rowsRejected(),
        progress.bytes(),
        bytesRead,
        outcome.tableCreated(),
        order.options().text(LoadOption.FILE_NAME).orElse(null),
        order.sender().tokenName(),
        identity.createdAt().toString(),
        status.finished() ? now().toString() : null,
        outcome.columns(),
        outcome.notes(),
        outcome.preview(),
        error);
  }
}
