package dev.berth.bench;

import java.util.function.Supplier;

/** One row of the table. Its contest is set up only if it is chosen. */
record Work(String name, String description, Target target, Supplier<Contest> contest) {

  boolean answersTo(String wanted) {
    return name.equals(wanted) || name.startsWith(wanted + "-");
  }
}
