package dev.berth.server;

/**
 * A Java agent, which ends the process on a signal that comes before Berth has started. Liberty
 * would first wait a minute for the start that it has interrupted, and there is nothing to drain.
 */
public final class StartupSignalAgent {
  private static volatile boolean started;

  private StartupSignalAgent() {}

  public static void premain(String arguments) {
    Runtime.getRuntime().addShutdownHook(new Thread(StartupSignalAgent::stop, "berth-early-stop"));
  }

  /**
   * From now on the stop sequence answers signals. Public, since the application is given the
   * agent's copy of this class, from another class loader.
   */
  public static void handOver() {
    started = true;
  }

  private static void stop() {
    if (!started && isSignalled()) {
      Runtime.getRuntime().halt(0);
    }
  }

  /**
   * A hook is not told why it runs, and a start that fails must keep its exit code. The JVM gives
   * each signal a thread with its name, which waits for the hooks.
   */
  private static boolean isSignalled() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().matches("SIG[A-Z]+ handler"));
  }
}
