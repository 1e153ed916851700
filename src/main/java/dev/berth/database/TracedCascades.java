package dev.berth.database;

import static java.util.stream.Collectors.joining;

import dev.berth.database.ForeignKey.Action;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds {@link Cascades} before the statement, by locking its rows and joining them to their
 * children, key by key.
 */
public class TracedCascades implements Cascades {
  /** InnoDB cascades no deeper. A chain that goes on is taken to reach every row of its table. */
  private static final int DEEPEST = 15;

  /**
   * Rows that are deleted or updated.
   *
   * @param from yields them under {@link #alias}; null where they cannot be read
   * @param updated the columns that change; none if the rows are deleted
   */
  private record Rows(TableName table, @Nullable String from, int depth, List<String> updated) {
    String alias() {
      return depth == 0 ? "t" : "t" + depth;
    }
  }

  protected final Session session;
  protected final Quoting quote;
  private final Map<TableName, List<ForeignKey>> keys = new HashMap<>();

  public TracedCascades(Session session, Quoting quote) {
    this.session = session;
    this.quote = quote;
  }

  @Override
  public long follow(Change change, LongSupplier statement, Consumer<List<Reached>> verdict) {
    if (!mayReach(change)) {
      return statement.getAsLong();
    }
    long locked = lock(change.rows());
    if (locked > 0) {
      verdict.accept(new Trace(change).reached());
    }
    long count = statement.getAsLong();
    if (change.deletes() && count > locked) {
      throw new Refusal(
          Code.RESOURCE_LOCKED,
          "Another client added rows to %s while this load checked its foreign keys. Nothing was loaded. Try again."
              .formatted(change.table()));
    }
    return count;
  }

  @Override
  public boolean mayReach(Change change) {
    return !acting(start(change)).isEmpty() || unseenKeys(change).isPresent();
  }

  /** The foreign keys that refer to a table. */
  protected List<ForeignKey> foreignKeys(TableName parent) {
    return session.call(connection -> ForeignKey.exported(connection, parent));
  }

  /** The doubt, if foreign keys that {@link #foreignKeys} does not show might act on a change. */
  protected Optional<String> unseenKeys(Change change) {
    return Optional.empty();
  }

  /** Counts rows, and keeps other clients from giving them children. */
  protected long lock(String rows) {
    return session.one("select count(*) from " + rows, row -> row.getLong(1));
  }

  /** Does the same for one key, where that takes more than {@link #lock}. */
  protected void lockReferenced(Change change, ForeignKey key) {}

  /** The condition that an update changes a column of {@code t}. */
  protected String differs(String column) {
    return "t.%1$s is distinct from s.%1$s".formatted(quote.of(column));
  }

  private static Rows start(Change change) {
    return new Rows(change.table(), change.rows(), 0, change.columns());
  }

  private List<ForeignKey> acting(Rows rows) {
    return keys.computeIfAbsent(rows.table(), this::foreignKeys).stream()
        .filter(
            key ->
                rows.updated().isEmpty()
                    ? key.onDelete() != Action.NONE
                    : key.onUpdate() != Action.NONE && !updated(rows, key).isEmpty())
        .toList();
  }

  private static List<String> updated(Rows rows, ForeignKey key) {
    return rows.updated().stream()
        .filter(column -> key.referenced().stream().anyMatch(column::equalsIgnoreCase))
        .toList();
  }

  /** One walk from a change's rows to all that they reach. */
  private final class Trace {
    private final Change change;
    private final Set<Reached> reached = new LinkedHashSet<>();

    /** The tables, each with its updated columns, of which every row has been followed. */
    private final Set<List<Object>> whole = new HashSet<>();

    Trace(Change change) {
      this.change = change;
    }

    List<Reached> reached() {
      if (change.kind() == Change.Kind.DELETE_ALL) {
        whole.add(List.of(change.table(), List.of()));
      }
      acting(start(change)).forEach(key -> lockReferenced(change, key));
      visit(start(change));
      List<Reached> others = new ArrayList<>(reached);
      others.removeIf(each -> change.table().equals(each.table()));
      unseenKeys(change).ifPresent(doubt -> others.add(new Reached(null, doubt)));
      return others;
    }

    private void visit(Rows parents) {
      for (ForeignKey key : acting(parents)) {
        boolean deleted = parents.updated().isEmpty() && key.onDelete() == Action.CASCADE;
        List<String> updated = deleted ? List.of() : key.columns();
        if (!whole.contains(List.of(key.child(), List.of()))
            && !whole.contains(List.of(key.child(), updated))) {
          children(parents, key, updated).ifPresent(this::visit);
        }
      }
    }

    private Optional<Rows> children(Rows parents, ForeignKey key, List<String> updated) {
      TableName child = key.child();
      int depth = parents.depth() + 1;
      String from = parents.from();
      if (from != null) {
        try {
          from += join(parents, key, "t" + depth);
          if (!session.exists("select 1 from " + from + " limit 1")) {
            return Optional.empty();
          }
          reached.add(new Reached(child, null));
          if (depth <= DEEPEST) {
            return Optional.of(new Rows(child, from, depth, updated));
          }
          whole.add(List.of(child, updated));
          return Optional.of(new Rows(child, quote.of(child) + " t1", 1, updated));
        } catch (DatabaseException e) {
          if (!e.is(Code.FORBIDDEN)) {
            throw e;
          }
          if (!session.exists(
              "select 1 from %s where %s limit 1"
                  .formatted(parents.from(), changes(parents, key)))) {
            return Optional.empty();
          }
        }
      }
      reached.add(
          new Reached(child, "Berth's database user cannot read the rows. Grant it SELECT there"));
      whole.add(List.of(child, updated));
      return Optional.of(new Rows(child, null, depth, updated));
    }

    private String join(Rows parents, ForeignKey key, String alias) {
      return IntStream.range(0, key.columns().size())
          .mapToObj(
              i ->
                  " and %s.%s = %s.%s"
                      .formatted(
                          alias,
                          quote.of(key.columns().get(i)),
                          parents.alias(),
                          quote.of(key.referenced().get(i))))
          .collect(
              joining(
                  "",
                  " join %s %s on %s"
                      .formatted(quote.of(key.child()), alias, changes(parents, key)),
                  ""));
    }

    /** The condition that the key acts for a parent's row. */
    private String changes(Rows parents, ForeignKey key) {
      return parents.depth() > 0 || change.deletes()
          ? "1 = 1"
          : updated(parents, key).stream()
              .map(TracedCascades.this::differs)
              .collect(joining(" or ", "(", ")"));
    }
  }
}
