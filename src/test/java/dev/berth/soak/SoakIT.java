package dev.berth.soak;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A short soak, with every kind of fault. {@code bench/soak} runs a long one. */
class SoakIT {
  @ParameterizedTest
  @ValueSource(strings = {"postgresql", "mariadb"})
  void acknowledgedLoadsLeaveWhatTheModelSaysAndEveryNodeServesAgain(String database) {
    Soak.run(database, 1, 16);
  }
}
