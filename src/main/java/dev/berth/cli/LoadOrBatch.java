package dev.berth.cli;

import dev.berth.wire.Batch;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.util.List;

/**
 * What the server says of a request to load, or of an id.
 *
 * @param json the {@link Load} or the {@link Batch}
 */
record LoadOrBatch(Object json, Status status, List<Load> loads) {

  static LoadOrBatch of(Load load) {
    return new LoadOrBatch(load, load.status(), List.of(load));
  }

  static LoadOrBatch of(Batch batch) {
    return new LoadOrBatch(batch, batch.status(), batch.loads());
  }

  /** Whether the rows are in their tables, or on their way there. */
  boolean succeeded() {
    return status != Status.FAILED && status != Status.CANCELLED;
  }

  String headline() {
    return json instanceof Batch batch
        ? LoadReport.headline(batch)
        : LoadReport.headline(loads.get(0));
  }

  void print(CommandContext context) {
    context.print(
        json,
        unused ->
            json instanceof Batch batch ? LoadReport.lines(batch) : LoadReport.lines(loads.get(0)));
  }
}
