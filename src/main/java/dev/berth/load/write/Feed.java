package dev.berth.load.write;

import dev.berth.input.Plan;
import dev.berth.input.Reading;
import dev.berth.input.Tally;
import dev.berth.load.attempt.Part;
import dev.berth.load.attempt.Progress;
import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import dev.berth.table.RowSink;
import dev.berth.wire.Ellipsis;
import dev.berth.wire.Json;
import dev.berth.wire.TableInfo;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Passes a file's rows to a sink, noting the progress, the largest ids and a dry run's first rows.
 */
final class Feed {
  private static final int PREVIEW_ROWS = 20;
  private static final int PREVIEW_CHARACTERS = 500;

  /** Ends a pass that was looking for one row. */
  private static final class Found extends RuntimeException {
    private final long line;

    Found(long line) {
      super(null, null, false, false);
      this.line = line;
    }
  }

  private final Part part;
  private final Reading reading;
  private final List<Column> columns;
  private final int[] identities;
  private final long[] largest;
  private final IdLimits.Limit[] limits;
  private final int previewRows;
  private final List<List<@Nullable String>> preview = new ArrayList<>();
  private long previewBytes;
  private long rows;

  Feed(Part part, Reading reading, Plan plan) {
    this.part = part;
    this.reading = reading;
    columns = plan.columns();
    identities =
        IntStream.range(0, columns.size()).filter(i -> hasSequence(columns.get(i))).toArray();
    largest = new long[identities.length];
    Arrays.fill(largest, Long.MIN_VALUE);
    limits = new IdLimits.Limit[identities.length];
    Arrays.fill(limits, IdLimits.Limit.NONE);
    previewRows = part.spec().dryRun() ? PREVIEW_ROWS : 0;
  }

  private static boolean hasSequence(Column column) {
    Kind kind = column.type().kind();
    return column.fill().hasSequence() && (kind == Kind.BIGINT || kind == Kind.DECIMAL);
  }

  /** Has later passes refuse ids beyond the limits, before the database sees them. */
  void limitIds(IdLimits idLimits) {
    Arrays.setAll(limits, i -> idLimits.of(part.spec().table(), columns.get(identities[i])));
  }

  /** One pass over the whole file. */
  Tally into(RowSink sink) {
    rows = 0;
    preview.clear();
    previewBytes = 0;
    part.rejects().clear();
    Progress progress = part.progress();
    progress.restart(reading::position);
    return reading.copyTo(
        row -> {
          note(row);
          progress.setRows(rows);
          sink.accept(row);
        },
        part.rejects()::add);
  }

  /** The largest value that the file gave each identity column. */
  Map<Column, Long> largestIds() {
    Map<Column, Long> ids = new HashMap<>();
    for (int i = 0; i < identities.length; i++) {
      if (largest[i] != Long.MIN_VALUE) {
        ids.put(columns.get(identities[i]), largest[i]);
      }
    }
    return ids;
  }

  @Nullable List<List<@Nullable String>> preview() {
    return previewRows == 0 ? null : preview;
  }

  /**
   * The line of the nth row that the sink took, found by reading again: no memory grows with it.
   */
  OptionalLong lineOf(long nth) {
    rows = 0;
    try {
      reading.copyTo(
          row -> {
            if (++rows == nth) {
              throw new Found(row.line());
            }
          },
          reject -> {});
      return OptionalLong.empty();
    } catch (Found found) {
      return OptionalLong.of(found.line);
    }
  }

  /** The file of the row that {@link #lineOf} found, if there are several. */
  @Nullable String fileName() {
    return reading.fileName();
  }

  /** A decimal beyond the range of every sequence counts as no id. */
  private long id(Row row, int column) {
    if (columns.get(column).type().kind() == Kind.BIGINT) {
      return row.getLong(column);
    }
    if (!row.isFiniteDecimal(column)) {
      return Long.MIN_VALUE;
    }
    BigInteger whole = row.getDecimal(column).toBigInteger();
    return whole.bitLength() < Long.SIZE ? whole.longValue() : Long.MIN_VALUE;
  }

  private void note(Row row) {
    for (int i = 0; i < identities.length; i++) {
      if (!row.isNull(identities[i])) {
        long id = id(row, identities[i]);
        limits[i].check(id, columns.get(identities[i]), row.line());
        largest[i] = Math.max(largest[i], id);
      }
    }
    if (rows++ < previewRows
        && previewBytes < TableInfo.Rows.MOST_BYTES / part.attempt().parts().size()) {
      List<@Nullable String> values = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        String text = row.text(i, columns.get(i).type().kind());
        values.add(text == null ? null : Ellipsis.atEnd(text, PREVIEW_CHARACTERS));
      }
      preview.add(values);
      previewBytes += Json.write(values).length;
    }
  }
}
