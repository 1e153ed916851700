package dev.berth.load;

import dev.berth.wire.Load;
import java.time.Duration;

/** Hears what loads do on this node, for the metrics. */
public interface LoadStats {

  void waitedForTable(Duration time);

  /** A load has ended. Replays, dry runs and refusals are not loads. */
  void finished(Load load, Duration time);
}
