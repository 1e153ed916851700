package dev.berth.database;

import dev.berth.node.Sha256;
import java.nio.ByteBuffer;

/** The number of a database lock that stands for a node, or for one grant of a lease. */
public record Mark(long number) {

  public static Mark ofNode(String owner) {
    return of("node", owner);
  }

  public static Mark ofLease(String name, String owner, long token) {
    return of("lease", name, owner, Long.toString(token));
  }

  private static Mark of(String... parts) {
    return new Mark(ByteBuffer.wrap(Sha256.of(parts)).getLong());
  }
}
