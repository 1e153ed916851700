package dev.berth.ledger;

import dev.berth.wire.Load;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a load has done so far, or will have done once it commits. */
public record Outcome(
    long rowsRead,
    long rowsLoaded,
    long rowsRejected,
    boolean tableCreated,
    List<Load.Column> columns,
    List<String> notes,
    @Nullable List<List<@Nullable String>> preview) {

  /** Of a load that has loaded nothing. */
  public static Outcome ofReading(long rowsRead, long rowsRejected, List<String> notes) {
    return new Outcome(rowsRead, 0, rowsRejected, false, List.of(), notes, null);
  }

  /** Whether any row was read and not rejected. */
  public boolean hadGoodRows() {
    return rowsRead > rowsRejected;
  }
}
