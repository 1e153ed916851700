package dev.berth.node;

/** Makes the threads that Berth runs outside the container's pools. */
public final class Daemons {
  private Daemons() {}

  /** A daemon thread that inherits no state from the request that happens to start it. */
  public static Thread thread(String name, Runnable work) {
    Thread thread = new Thread(null, work, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Daemons.class.getClassLoader());
    return thread;
  }
}
