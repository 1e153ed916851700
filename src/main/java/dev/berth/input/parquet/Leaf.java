package dev.berth.input.parquet;

import dev.berth.input.value.Cell;
import java.io.IOException;
import org.apache.parquet.column.ColumnDescriptor;

/** One column of primitive values, as far as it has been read in one row group. */
final class Leaf {
  private final Decoding.Decoder decoder;
  private final ColumnDescriptor column;
  private final Spill spill;
  private final DecodingBudget allowance;
  private final int definedLevel;
  private final boolean repeats;
  private PageSource pages;
  private DecodedPage page;
  private long left;
  private int leftInPage;
  private int definition;
  private int repetition;

  Leaf(
      ColumnDescriptor column,
      Decoding decoding,
      Pages pages,
      long entries,
      Spill spill,
      DecodingBudget allowance)
      throws IOException {
    Damage.unless(entries > 0, "has a column with fewer values than rows");
    this.decoder = decoding.decoder();
    this.column = column;
    this.spill = spill;
    this.allowance = allowance;
    this.pages = pages;
    this.definedLevel = column.getMaxDefinitionLevel();
    this.repeats = column.getMaxRepetitionLevel() > 0;
    this.left = entries;
    this.page = nextPage();
    this.leftInPage = page.size();
    readLevels();
  }

  /** How many of the optional and repeated fields above the next value are present. */
  int definition() {
    return definition;
  }

  /** The depth of the list that the next value continues; 0 if it starts a row. */
  int repetition() {
    return left == 0 ? 0 : repetition;
  }

  /** Moves the next value into a cell. */
  void read(Cell cell) throws IOException {
    Damage.unless(left-- > 0, "has a column with fewer values than rows");
    if (definition == definedLevel) {
      page.values().next();
      decoder.decode(page.values(), cell);
    } else {
      cell.setNull();
    }
    if (left > 0) {
      readLevels();
    }
  }

  void finish() throws Damage {
    Damage.unless(left == 0, "has a column with more values than rows");
    pages.release();
  }

  private DecodedPage nextPage() throws IOException {
    DecodedPage next = pages.next();
    if (!pages.shouldSpill()) {
      return next;
    }
    pages = new SpilledPages(column, next, pages, left, spill, allowance);
    return pages.next();
  }

  private void readLevels() throws IOException {
    while (leftInPage == 0) {
      page = nextPage();
      leftInPage = page.size();
    }
    leftInPage--;
    if (repeats) {
      repetition = page.repetitions().next();
    }
    if (definedLevel > 0) {
      definition = page.definitions().next();
      Damage.unless(definition <= definedLevel, "has a level that its schema lacks");
    }
  }
}
