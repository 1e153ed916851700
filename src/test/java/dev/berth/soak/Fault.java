package dev.berth.soak;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** What goes wrong, and how often in a round of 50: the more it costs, the less often. */
enum Fault {
  KILL_SOME_CONNECTIONS(14),
  KILL_CONNECTIONS_OF_NODE(10),
  FREEZE_NODE_BRIEFLY(9),
  FREEZE_NODE_PAST_LEASE(3),
  KILL_NODE(1),
  STOP_NODE(1),
  RESTART_DATABASE(2),
  CRASH_DATABASE(3),
  FLUSH_REDIS(4),
  RESTART_REDIS(3);

  private final int perRound;

  Fault(int perRound) {
    this.perRound = perRound;
  }

  /** One of each kind first, so that a short run has them all, and then shuffled rounds. */
  static List<Fault> schedule(int faults, Random random) {
    List<Fault> schedule = shuffled(Stream.of(values()), random);
    while (schedule.size() < faults) {
      Stream<Fault> round =
          Stream.of(values()).flatMap(each -> Collections.nCopies(each.perRound, each).stream());
      schedule.addAll(shuffled(round, random));
    }
    return schedule.subList(0, faults);
  }

  private static List<Fault> shuffled(Stream<Fault> faults, Random random) {
    List<Fault> list = new ArrayList<>(faults.toList());
    Collections.shuffle(list, random);
    return list;
  }
}
