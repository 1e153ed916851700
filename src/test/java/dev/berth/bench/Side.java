package dev.berth.bench;

/**
 * One way to do a piece of work.
 *
 * @param prepare brings back the starting state before every run, and is not timed
 * @param warmUps how many runs come before the timed ones
 */
record Side(Runnable prepare, Runnable work, int warmUps) {
  /** Code that runs once a request needs tens of thousands of them before it is fully compiled. */
  static final int MANY_WARM_UPS = 100;

  /** A side that runs in a JVM which outlives the run. */
  static Side warmed(Runnable prepare, Runnable work) {
    return new Side(prepare, work, 1);
  }

  /** A side that starts afresh each time, so that warming would gain it nothing. */
  static Side cold(Runnable prepare, Runnable work) {
    return new Side(prepare, work, 0);
  }

  void warm() {
    for (int i = 0; i < warmUps; i++) {
      seconds();
    }
  }

  double seconds() {
    prepare.run();
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
