package dev.berth.database;

import java.util.function.Consumer;

/**
 * Notifications between nodes through the database, each carrying a lease's name. A signal only
 * saves waiting: it may be lost, and most databases carry none.
 */
public interface Signals extends AutoCloseable {
  Signals NONE = new Signals() {};

  default void send(Session session, String name) {}

  /**
   * Starts to listen, or keeps on for a while. Never blocks.
   *
   * @return whether signals reach {@code heard} now
   */
  default boolean listen(Consumer<String> heard) {
    return false;
  }

  @Override
  default void close() {}
}
