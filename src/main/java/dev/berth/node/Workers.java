package dev.berth.node;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads that wait on uploads, tables and databases; {@link Permits} bound how many. They are
 * not the container's, whose small pool must stay free for the heartbeat, and whose executors take
 * no more work once a stop begins.
 */
public final class Workers implements Executor, AutoCloseable {
  private final AtomicInteger count = new AtomicInteger();
  private final ExecutorService pool =
      Executors.newCachedThreadPool(
          work -> Daemons.thread("berth-" + count.incrementAndGet(), work));

  @Override
  public void execute(Runnable work) {
    pool.execute(work);
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
