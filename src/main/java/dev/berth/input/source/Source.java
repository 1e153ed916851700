package dev.berth.input.source;

import dev.berth.table.Kind;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file of some format, which can be read from its start any number of times. */
public interface Source {

  /** The headings of the file's columns, as far as it has been read. Later ones are appended. */
  List<String> headings();

  /** Starts a pass over the rows. */
  Records records();

  /** Whether any row may bring another heading. */
  default boolean mayGainHeadings() {
    return false;
  }

  /** The kind that the file declares for a column, if its format has types. */
  default @Nullable Kind declaredKind(int field) {
    return null;
  }

  /** The name of a type in this column whose bytes Berth cannot decode, if there is one. */
  default @Nullable String opaqueType(int field) {
    return null;
  }

  /** The unit in which a column counts, if the file declares that it holds durations. */
  default @Nullable ChronoUnit durationUnit(int field) {
    return null;
  }

  /** What separates the fields; empty in a format without separators. */
  default String separator() {
    return "";
  }

  /** Whether the file holds nothing at all, not even a header or an empty array. */
  default boolean isEmpty() {
    return false;
  }

  /** Whether a heading is no column for as long as it has no values, wherever it stands. */
  default boolean isPlaceholder(int field) {
    return false;
  }

  /** How the file's columns could be made to match the table's, if the format knows a way. */
  default Optional<String> advice() {
    return Optional.empty();
  }

  /** Of several files, the name of the first that has a column. */
  default @Nullable String fileWith(int field) {
    return null;
  }

  /** Of several files, the name of the first that lacks a column, if any does. */
  default @Nullable String fileWithout(int field) {
    return null;
  }

  /** What was decided about the file's layout. */
  default List<String> notes() {
    return List.of();
  }
}
