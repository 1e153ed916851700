package dev.berth.cli;

import dev.berth.wire.Code;
import dev.berth.wire.Lease;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * Finds who holds a table. Only a hint: if the server does not say, the table is taken to be free.
 */
final class HolderLookup {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final Client client;
  private final String table;

  HolderLookup(Client client, String table) {
    this.client = client.within(PATIENCE);
    this.table = table;
  }

  Optional<Lease> current() {
    try {
      return Optional.ofNullable(client.table(table).holder());
    } catch (Failure failure) {
      return failure.is(Code.NOT_FOUND) ? creator() : Optional.empty();
    }
  }

  boolean stillHolds(Lease holder) {
    return current().filter(now -> now.token() == holder.token()).isPresent();
  }

  /** A table that is still being created has a lease, named {@code schema.table}, and no more. */
  private Optional<Lease> creator() {
    String ending = "." + table.toLowerCase(Locale.ROOT);
    try {
      return client.leases().leases().stream()
          .filter(lease -> ("." + lease.name()).endsWith(ending))
          .findFirst();
    } catch (Failure failure) {
      return Optional.empty();
    }
  }
}
