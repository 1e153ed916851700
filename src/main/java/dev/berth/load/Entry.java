package dev.berth.load;

/**
 * Whether a job has a record yet. A quick load is recorded once, by its own transaction; one that
 * lasts is first recorded from outside, so that it can be seen and cancelled.
 */
final class Entry {
  enum State {
    ABSENT,
    /** An insert was sent, and its answer lost. */
    UNSURE,
    PRESENT
  }

  private volatile State state = State.ABSENT;
  private boolean sealed;

  State state() {
    return state;
  }

  void setState(State state) {
    this.state = state;
  }

  /** Runs a write of progress, unless the job has begun to write its own end. */
  synchronized void unlessSealed(Runnable write) {
    if (!sealed) {
      write.run();
    }
  }

  /** Waits for a write of progress that is under way, and allows no more. */
  synchronized void seal() {
    sealed = true;
  }
}
