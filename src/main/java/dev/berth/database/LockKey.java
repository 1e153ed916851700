package dev.berth.database;

import dev.berth.node.Sha256;
import java.nio.ByteBuffer;

/** The number of a database lock that stands for a node, or for one grant of a lease. */
public record LockKey(long number) {

  public static LockKey ofNode(String owner) {
    return of("node", owner);
  }

  public static LockKey ofLease(String name, String owner, long token) {
    return of("lease", name, owner, Long.toString(token));
  }

  private static LockKey of(String... parts) {
    return new LockKey(ByteBuffer.wrap(Sha256.of(parts)).getLong());
  }
}
