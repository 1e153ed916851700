package dev.berth.load;

import dev.berth.database.Session;
import dev.berth.node.Sha256;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Options;
import dev.berth.wire.Refusal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Idempotency keys: what one stands for, and the answer to a request that repeats one. */
public final class Keys {
  private final History history;

  public Keys(History history) {
    this.history = history;
  }

  /** The record that holds the job's key in any spelling, unless that is the job's own. */
  public Optional<Stored> earlier(Session session, Job job) {
    List<String> hashes = job.order().keyHashes();
    return hashes.isEmpty()
        ? Optional.empty()
        : history.findByKeys(session, hashes).stream()
            .filter(stored -> !stored.load().id().equals(job.id()))
            .findFirst();
  }

  /** The jobs whose key another record holds. */
  List<Job> repeats(Session session, List<Job> jobs) {
    List<String> hashes = jobs.stream().flatMap(job -> job.order().keyHashes().stream()).toList();
    Map<String, String> holders = hashes.isEmpty() ? Map.of() : history.idsByKey(session, hashes);
    return jobs.stream()
        .filter(
            job ->
                job.order().keyHashes().stream()
                    .anyMatch(hash -> !holders.getOrDefault(hash, job.id()).equals(job.id())))
        .toList();
  }

  /** The earlier load as the answer to this one. Waits for the body, to compare the two. */
  public static Load replay(Stored earlier, Job job) {
    job.spool().size();
    if (!Objects.equals(earlier.fingerprint(), job.fingerprint())) {
      throw new Refusal(
          Code.CONFLICT,
          "This Idempotency-Key belongs to load %s, which had another file or other options. Use a new key for a new load."
              .formatted(earlier.load().id()));
    }
    if (!earlier.load().status().finished() && !job.identity().background()) {
      throw unfinished();
    }
    return earlier.replayed();
  }

  public static Refusal unfinished() {
    return new Refusal(
        Code.RESOURCE_LOCKED,
        "The load with this Idempotency-Key has not finished. Try again to get its result.");
  }

  /** Hashed, so that keys compare byte for byte under any collation. */
  static String hash(TableName table, Sender sender, String key) {
    String token = Objects.requireNonNullElse(sender.tokenName(), "");
    return HexFormat.of().formatHex(Sha256.of(table.schema(), table.name(), token, key));
  }

  static String fingerprint(Order order, String bodySha256) {
    Options compared =
        order
            .options()
            .without(
                LoadOption.LOCK_WAIT, LoadOption.FILE_NAME, LoadOption.DRY_RUN, LoadOption.MODE);
    return HexFormat.of()
        .formatHex(Sha256.of(order.mode().toString(), compared.toQuery(), bodySha256));
  }
}
