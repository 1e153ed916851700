package dev.berth.node.settings;

/**
 * How much a node takes on, and how large a file may be.
 *
 * @param loads the most loads in flight, if the descriptor budget allows
 * @param watchers the most WebSocket watchers, if the descriptor budget allows
 * @param queue the loads that may wait for one table on this node
 */
public record LimitSettings(
    int loads, int watchers, int queue, long fileBytes, int rowBytes, int columns, int jsonDepth) {

  static LimitSettings read(SettingsReader source) {
    return new LimitSettings(
        source.number("loads.max", Integer.MIN_VALUE, Integer.MAX_VALUE),
        source.number("watchers.max", Integer.MIN_VALUE, Integer.MAX_VALUE),
        source.number("queue.max", 1, Integer.MAX_VALUE),
        source.size("limits.file", 1L << 60),
        (int) source.size("limits.row", 1L << 29),
        source.number("limits.columns", 1, 16_000),
        source.number("limits.json.depth", 1, 1000));
  }
}
