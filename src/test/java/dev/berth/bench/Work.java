package dev.berth.bench;

import java.util.function.Supplier;

/**
 * One row of the table. Its contest is set up only if it is chosen.
 *
 * @param needs a command that fails where the peer is not installed; null if it always is
 */
record Work(
    String name, String description, Target target, Supplier<Contest> contest, Command needs) {

  boolean answersTo(String wanted) {
    return name.equals(wanted) || name.startsWith(wanted + "-");
  }
}
