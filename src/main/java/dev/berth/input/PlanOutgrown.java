package dev.berth.input;

/**
 * A row showed that the plan made from the file's first rows does not hold for all of it. Undo what
 * was written and ask for the plan again.
 */
public final class PlanOutgrown extends RuntimeException {
  PlanOutgrown() {
    super(null, null, false, false);
  }
}
