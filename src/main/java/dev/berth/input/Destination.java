package dev.berth.input;

import dev.berth.table.NewColumns;
import dev.berth.table.Table;
import org.jspecify.annotations.Nullable;

/** Where a file is going: an existing table, or null for one that the load creates. */
public record Destination(@Nullable Table table, NewColumns newColumns) {}
