package dev.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;

/** Connects the command to its process. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // The launcher asks the shell whether standard error is a terminal: Java 17 cannot tell.
    Terminal terminal =
        new Terminal(
            writer(FileDescriptor.out),
            writer(FileDescriptor.err),
            Boolean.getBoolean("berth.terminal"));
    Runtime.getRuntime().addShutdownHook(new Thread(terminal::printInterruptMessage));
    System.exit(new Berth(System.getenv(), System.in, terminal, MonotonicClock.SYSTEM).run(args));
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
  }
}
