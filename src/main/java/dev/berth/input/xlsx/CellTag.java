package dev.berth.input.xlsx;

import org.codehaus.stax2.typed.TypedValueDecoder;

/**
 * A cell's element as the file has it. One is filled again for every cell, and allocates nothing.
 */
final class CellTag extends TypedValueDecoder {
  /** What the attribute {@code t} says that the value is. */
  enum Type {
    NUMBER,
    SHARED_STRING,
    STRING,
    BOOLEAN,
    ERROR,
    ISO_DATE
  }

  /** Excel's last column is XFD. */
  private static final int COLUMNS = 16_384;

  final Chars value = new Chars();
  final Chars formula = new Chars();

  /** Counted from 0. */
  int column;

  /** The row that the cell's reference names; 0 without one. */
  int row;

  int style;
  Type type = Type.NUMBER;
  boolean hasValue;
  boolean hasFormula;

  private char attribute;

  /** Reads the element at the cursor. Without a reference, it follows the column before it. */
  void read(Xml xml, int previousColumn) {
    column = previousColumn + 1;
    row = 0;
    style = 0;
    type = Type.NUMBER;
    for (int i = xml.attributeCount() - 1; i >= 0; i--) {
      String name = xml.attributeName(i);
      if (name.length() == 1) {
        attribute = name.charAt(0);
        xml.decodeAttribute(i, this);
      }
    }
    if (column < 0 || column >= COLUMNS || row < 0 || style < 0) {
      throw xml.damaged(null);
    }
    readChildren(xml);
  }

  /** Reads the number of the row at the cursor; 0 if it has none. */
  int readRowNumber(Xml xml) {
    row = 0;
    attribute = 'r';
    for (int i = 0; i < xml.attributeCount(); i++) {
      if (xml.attributeName(i).equals("r")) {
        xml.decodeAttribute(i, this);
      }
    }
    if (row < 0) {
      throw xml.damaged(null);
    }
    return row;
  }

  @Override
  public void decode(char[] chars, int start, int end) {
    switch (attribute) {
      case 'r' -> decodeReference(chars, start, end);
      case 's' -> style = Chars.toIndex(chars, start, end);
      case 't' -> type = typeOf(chars[start], end - start);
      default -> {}
    }
  }

  @Override
  public void decode(String text) {
    decode(text.toCharArray(), 0, text.length());
  }

  @Override
  public void handleEmptyValue() {}

  private void readChildren(Xml xml) {
    hasValue = false;
    hasFormula = false;
    value.cut(0);
    boolean inline = false;
    for (int cell = xml.depth(); xml.nextChild(cell); ) {
      String name = xml.name();
      if (name.equals("v") && !inline) {
        hasValue = true;
        xml.readText(value);
      } else if (name.equals("is")) {
        hasValue = true;
        inline = true;
        type = Type.STRING;
        value.cut(0);
        xml.readRuns(value);
      } else if (name.equals("f")) {
        hasFormula = true;
        formula.cut(0);
        xml.readText(formula);
      }
    }
  }

  private void decodeReference(char[] chars, int start, int end) {
    int letters = 0;
    int i = start;
    for (; i < end && chars[i] >= 'A' && chars[i] <= 'Z' && letters <= COLUMNS; i++) {
      letters = letters * 26 + chars[i] - 'A' + 1;
    }
    column = letters - 1;
    row = i == end ? 0 : Chars.toIndex(chars, i, end);
  }

  private static Type typeOf(char first, int length) {
    return switch (first) {
      case 'n' -> Type.NUMBER;
      case 's' -> length == 1 ? Type.SHARED_STRING : Type.STRING;
      case 'i' -> Type.STRING;
      case 'b' -> Type.BOOLEAN;
      case 'e' -> Type.ERROR;
      case 'd' -> Type.ISO_DATE;
      default -> throw new IllegalArgumentException("No type of cell");
    };
  }
}
