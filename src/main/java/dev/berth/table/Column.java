package dev.berth.table;

/** A column of a table, by its exact name. */
public record Column(String name, ColumnType type, boolean nullable, Fill fill, Origin origin) {

  /** What the database puts into the column when a load leaves it out. */
  public enum Fill {
    NULL,
    DEFAULT,
    /** The next number of a sequence. A load may give its own. */
    IDENTITY,
    /** Null, in a partition, though the table above it takes the next number of a sequence. */
    IDENTITY_ABOVE,
    /** A value computed from the row. A load cannot give one. */
    GENERATED;

    public boolean isNull() {
      return this == NULL || this == IDENTITY_ABOVE;
    }

    /** Whether a sequence must move past the values that a load gives. */
    public boolean hasSequence() {
      return this == IDENTITY || this == IDENTITY_ABOVE;
    }
  }

  public Column(String name, ColumnType type, boolean nullable, Fill fill) {
    this(name, type, nullable, fill, Origin.UNKNOWN);
  }

  /** Whether it holds numbers only because a file's values looked like them. */
  public boolean isInferredNumber() {
    return origin.inferred() && (type.kind() == Kind.BIGINT || type.kind() == Kind.DECIMAL);
  }

  public Column withOrigin(Origin origin) {
    return new Column(name, type, nullable, fill, origin);
  }

  public Column withType(ColumnType type) {
    return new Column(name, type, nullable, fill, origin);
  }
}
