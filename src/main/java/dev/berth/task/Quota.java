package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.ledger.UnfinishedLoads;
import dev.berth.ledger.UnfinishedLoads.Usage;
import dev.berth.node.settings.TaskSettings;
import dev.berth.node.settings.TaskSettings.Amount;
import dev.berth.node.settings.Token;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Bounds what unfinished background loads keep in the database, in all and for each token. */
public final class Quota {
  private final Database database;
  private final UnfinishedLoads unfinished;
  private final TaskSettings settings;

  /** The bodies that this node is storing, which have no record yet. */
  private final List<Usage> storing = new ArrayList<>();

  public Quota(Database database, UnfinishedLoads unfinished, TaskSettings settings) {
    this.database = database;
    this.unfinished = unfinished;
    this.settings = settings;
  }

  /** Throws unless there is room for one more load of so many bytes. */
  void check(@Nullable String token, long bytes) {
    within(token, 1, bytes, () -> true);
  }

  /** Stores the loads of one request if there is room for all, and counts them meanwhile. */
  <T> T within(@Nullable String token, int loads, long bytes, Supplier<T> store) {
    Usage wanted = new Usage(token, loads, bytes);
    List<Usage> uses;
    synchronized (storing) {
      storing.add(wanted);
      uses = new ArrayList<>(storing);
    }
    try {
      // In this order, a load that gets its record meanwhile is counted twice rather than never.
      uses.addAll(database.reads().get(unfinished::usage));
      if (Token.isScoped(token)) {
        List<Usage> own = uses.stream().filter(use -> Objects.equals(use.token(), token)).toList();
        require(own, wanted, settings.perToken(), "this token's", "task.token");
      }
      require(uses, wanted, settings.inAll(), "all", "task");
      return store.get();
    } finally {
      synchronized (storing) {
        storing.remove(wanted);
      }
    }
  }

  private static void require(
      List<Usage> uses, Usage wanted, Amount most, String whose, String setting) {
    if (wanted.loads() > 1 && wanted.loads() > most.loads()) {
      throw new Refusal(
          Code.TOO_LARGE,
          "The batch has more tables than the %s that %s background loads may number. Load it directly, or raise berth.%s.max.loads."
              .formatted(most.loads(), whose, setting));
    }
    if (wanted.bytes() > most.bytes()) {
      throw new Refusal(
          Code.TOO_LARGE,
          "The file is larger than the %s bytes that %s background loads may store. Load it directly, or raise berth.%s.max.bytes."
              .formatted(most.bytes(), whose, setting));
    }
    boolean tooMany = uses.stream().mapToLong(Usage::loads).sum() > most.loads();
    if (tooMany || uses.stream().mapToLong(Usage::bytes).sum() > most.bytes()) {
      String unit = tooMany ? "loads" : "bytes";
      throw new Refusal(
              Code.OVERLOADED,
              "With this one, %s unfinished background loads would pass berth.%s.max.%s, which is %s. Try again when some have finished, or cancel them."
                  .formatted(whose, setting, unit, tooMany ? most.loads() : most.bytes()))
          .retryAfter(Duration.ofSeconds(10));
    }
  }
}
