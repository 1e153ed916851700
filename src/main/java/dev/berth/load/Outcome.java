package dev.berth.load;

import dev.berth.wire.Load;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a load did, or will have done once it commits. */
record Outcome(
    long rowsRead,
    long rowsLoaded,
    long rowsRejected,
    boolean tableCreated,
    List<Load.Column> columns,
    List<String> notes,
    @Nullable List<List<@Nullable String>> preview) {}
