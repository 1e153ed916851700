package dev.berth.wire;

import java.util.List;

/** A live lease, as the API reports it. */
public record Lease(String name, String owner, long token, String expiresAt) {

  /** Every live lease. */
  public record Listing(List<Lease> leases) {}
}
