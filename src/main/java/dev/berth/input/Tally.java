package dev.berth.input;

import java.util.List;

/** What a full pass over a file found. Rejected rows count among those read. */
public record Tally(long rowsRead, long rowsRejected, List<String> notes) {}
