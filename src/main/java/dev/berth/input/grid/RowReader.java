package dev.berth.input.grid;

import dev.berth.input.value.Cell;
import dev.berth.wire.Refusal;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One pass over all of a grid's rows. What it returns holds until {@link #next} is called. */
public interface RowReader extends AutoCloseable {

  /** Moves to the next row. A fault that leaves no way to go on is a {@link Refusal}. */
  boolean next();

  /** The line on which the row starts, counted from 1. */
  long line();

  /** How many cells the row has. */
  int width();

  /** The row's cells. Those past its width mean nothing. */
  Cell[] cells();

  /** What kept the row from being split into cells, if anything did. */
  default @Nullable Refusal flaw() {
    return null;
  }

  /** Whether the refusal that ended the pass may come of splitting the file in the wrong way. */
  default boolean mayBeMisread() {
    return false;
  }

  default boolean isBlank() {
    for (int i = 0; i < width(); i++) {
      if (!cells()[i].isBlank()) {
        return false;
      }
    }
    return true;
  }

  /** Whether the row starts with the text of the option {@code comment}. */
  default boolean isComment(String mark) {
    return width() > 0 && cells()[0].start(mark.length()).startsWith(mark);
  }

  /** The row as the file gave it. Of a longer one, any start of more than so many characters. */
  default String text(int characters) {
    StringJoiner text = new StringJoiner("\t");
    for (int i = 0; i < width() && text.length() <= 2 * characters; i++) {
      text.add(cells()[i].start(characters));
    }
    return text.toString();
  }

  @Override
  void close();
}
