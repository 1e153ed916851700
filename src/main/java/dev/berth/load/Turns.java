package dev.berth.load;

import dev.berth.lease.HeldLease;
import dev.berth.node.Deadline;
import dev.berth.node.FairShare;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * This node's queue for each table, first come first served. Only the job at the head of a queue
 * deals with the lease; the others hold no connection and send the database nothing.
 */
public final class Turns {
  /** How a wait ended. */
  enum Call {
    /** The job is at the head, and must {@link #pass} the turn on. */
    LEAD,
    /** The job at the head has taken this one along. */
    TAKEN_ALONG,
    TIMED_OUT
  }

  private static final class Line {
    private final Deque<Job> waiting = new ArrayDeque<>();
    private Job head;
    private @Nullable HeldLease inherited;

    Line(Job head) {
      this.head = head;
    }
  }

  private final int longestQueue;
  private final FairShare share;
  private final Map<String, Line> lines = new HashMap<>();
  private boolean closed;

  public Turns(int longestQueue, FairShare share) {
    this.share = longestQueue > 1 ? share : FairShare.NONE;
    this.longestQueue = longestQueue;
  }

  /** Turns away the jobs that wait, now and from now on. */
  public synchronized void close() {
    closed = true;
    for (Line line : lines.values()) {
      line.head.wake();
      line.waiting.forEach(Job::wake);
    }
  }

  synchronized boolean isClosed() {
    return closed;
  }

  Call await(Job job, Deadline deadline) {
    Line line = join(job, deadline);
    while (true) {
      synchronized (this) {
        if (line.head == job) {
          return Call.LEAD;
        }
        if (job.progress().isRunning()) {
          return Call.TAKEN_ALONG;
        }
        if (closed || deadline.passed() || job.isAborted()) {
          line.waiting.remove(job);
          return Call.TIMED_OUT;
        }
      }
      job.pause(deadline.remaining());
    }
  }

  /** The lease that the job before left to the head of the line, which now owns it. */
  synchronized Optional<HeldLease> inheritance(Job head) {
    Line line = lineOf(head);
    HeldLease lease = line.inherited;
    line.inherited = null;
    return Optional.ofNullable(lease);
  }

  /** Takes jobs off the front of the head's queue for as long as they fit. */
  synchronized List<Job> takeAlong(Job head, Predicate<Job> fits, int most) {
    Deque<Job> waiting = lineOf(head).waiting;
    List<Job> taken = new ArrayList<>();
    while (taken.size() < most && !waiting.isEmpty() && fits.test(waiting.peek())) {
      Job job = waiting.remove();
      job.progress().setRunning(true);
      taken.add(job);
    }
    return taken;
  }

  /** Ends the head's turn by leaving its lease to the next job; false if there is none. */
  synchronized boolean bequeath(Job head, HeldLease lease) {
    Line line = lineOf(head);
    if (line.waiting.isEmpty()) {
      return false;
    }
    line.inherited = lease;
    pass(head);
    return true;
  }

  /** Ends the head's turn. */
  synchronized void pass(Job head) {
    Line line = lineOf(head);
    if (line.waiting.isEmpty()) {
      lines.remove(nameOf(head));
    } else {
      line.head = line.waiting.remove();
      line.head.wake();
    }
  }

  /** The job at the head of a table's line. */
  synchronized Optional<Job> head(String leaseName) {
    return Optional.ofNullable(lines.get(leaseName)).map(line -> line.head);
  }

  /** Whether a table's line is moving, and all of its jobs pass a test. */
  synchronized boolean isMovingWithOnly(String leaseName, Predicate<Job> test) {
    Line line = lines.get(leaseName);
    return line != null
        && (line.inherited != null || line.head.progress().isRunning())
        && test.test(line.head)
        && line.waiting.stream().allMatch(test);
  }

  private synchronized Line join(Job job, Deadline deadline) {
    Line line = lines.computeIfAbsent(nameOf(job), name -> new Line(job));
    if (line.head != job && !deadline.passed()) {
      String token = job.order().sender().tokenName();
      long own =
          line.waiting.stream()
              .filter(other -> Objects.equals(other.order().sender().tokenName(), token))
              .count();
      if (!share.allows(token, own, 1, longestQueue - line.waiting.size())) {
        throw new Refusal(
                Code.OVERLOADED,
                "%s loads are already waiting for %s. Try again, or send it as a background load."
                    .formatted(line.waiting.size(), job.identity().table()))
            .retryAfter(Duration.ofSeconds(2));
      }
      line.waiting.add(job);
    }
    return line;
  }

  private Line lineOf(Job head) {
    return Optional.ofNullable(lines.get(nameOf(head))).orElseThrow();
  }

  private static String nameOf(Job job) {
    return job.order().table().leaseName();
  }
}
