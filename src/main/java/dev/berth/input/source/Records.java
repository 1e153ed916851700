package dev.berth.input.source;

import dev.berth.input.value.Cell;
import dev.berth.wire.Refusal;
import org.jspecify.annotations.Nullable;

/** One pass over a file's rows. What it returns holds until {@link #next} is called again. */
public interface Records extends AutoCloseable {

  /** Moves to the next row. A fault that leaves no way to go on is a {@link Refusal}. */
  boolean next();

  /** The line on which the row starts. */
  long line();

  /** The name of the row's file, if there are several. */
  default @Nullable String file() {
    return null;
  }

  /** A cell for each heading, and possibly more. They mean nothing if the row has a flaw. */
  Cell[] cells();

  /** What is wrong with the row's structure, if anything. */
  @Nullable Refusal flaw();

  /**
   * The refusal to end the load with for a fault in this row, with what the rows around it suggest.
   * The pass cannot go on afterwards.
   */
  default Refusal explain(Refusal refusal) {
    return refusal;
  }

  /** The row as the file gave it. Of a longer one, any start of more than so many characters. */
  String text(int characters);

  @Override
  void close();
}
