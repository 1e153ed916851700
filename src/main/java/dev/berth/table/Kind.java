package dev.berth.table;

import java.util.Locale;

/** The families of column types. Each has one representation in a {@link Row}. */
public enum Kind {
  BOOLEAN,
  /** Integers of any width up to 64 bits. */
  BIGINT,
  DECIMAL,
  REAL,
  DOUBLE,
  DATE,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  UUID,
  JSON,
  TEXT,
  BINARY,
  /** A type that goes to the database as text: an array, an enum, an address. */
  OTHER;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
