package dev.berth.bench;

/**
 * Berth and a peer at the same work.
 *
 * @param rows how many rows one run of Berth's side handles
 * @param check throws unless the last runs of both sides left the same result
 */
record Contest(long rows, Side berth, Side peer, Runnable check) {

  /** The best time of each side, in seconds. */
  record Result(long rows, double berth, double peer) {
    double speed() {
      return peer / berth;
    }
  }

  Result run(int runs) {
    berth.warm();
    peer.warm();
    double berthBest = Double.MAX_VALUE;
    double peerBest = Double.MAX_VALUE;
    for (int run = 0; run < runs; run++) {
      // In turns, so that a slow spell of the machine falls on both.
      peerBest = Math.min(peerBest, peer.seconds());
      berthBest = Math.min(berthBest, berth.seconds());
    }
    check.run();
    return new Result(rows, berthBest, peerBest);
  }
}
