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
 * children, key by key. An update may also change a column that it does not set, through a trigger
 * or the column's own definition, so the referenced values are compared afterwards too.
 */
public abstract class TracedCascades implements Cascades {
  /** InnoDB cascades no deeper. A chain that goes on is taken to reach every row of its table. */
  private static final int DEEPEST = 15;

  /**
   * Rows that are deleted or updated.
   *
   * @param from yields them under {@link #alias}; null where they cannot be read
   * @param updated the columns that change; none if the rows are deleted
   */
  private record ChangedRows(
      TableName table, @Nullable String from, int depth, List<String> updated) {
    String alias() {
      return depth == 0 ? "t" : "t" + depth;
    }
  }

  /** Of a key's referenced values before an update: in all its rows, and in those with children. */
  private record Checksums(String all, Optional<String> ofParents) {}

  protected final Session session;
  protected final Quoting quote;
  private final Map<TableName, List<ForeignKey>> keys = new HashMap<>();

  protected TracedCascades(Session session, Quoting quote) {
    this.session = session;
    this.quote = quote;
  }

  @Override
  public long follow(Change change, LongSupplier statement, Consumer<List<Reached>> verdict) {
    if (!mayReach(change)) {
      return statement.getAsLong();
    }
    long locked = lock(change.rows());
    if (locked == 0 && !change.deletes()) {
      return statement.getAsLong();
    }
    Trace trace = new Trace(change);
    if (locked > 0) {
      verdict.accept(trace.before());
    }
    long count = statement.getAsLong();
    verdict.accept(trace.after());
    if (change.deletes() && count > locked) {
      throw new Refusal(
          Code.RESOURCE_LOCKED,
          "Another client added rows to %s while this load checked its foreign keys. Nothing was loaded. Try again."
              .formatted(change.table()));
    }
    // The count leaves out rows that a cascade within the table took first.
    return change.deletes() ? locked : count;
  }

  @Override
  public boolean mayReach(Change change) {
    return !exposed(change).isEmpty() || unseenKeys(change).isPresent();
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
  protected abstract long lock(String rows);

  /** Does the same for one key, where that takes more than {@link #lock}. */
  protected void lockReferenced(Change change, ForeignKey key) {}

  /** The condition that an update changes a column of {@code t}. */
  protected abstract String differs(String column);

  /** An expression that makes a number of several values. */
  protected abstract String hash(List<String> values);

  /** The keys that could act on a change, whichever columns it sets. */
  private List<ForeignKey> exposed(Change change) {
    return keysTo(change.table()).stream()
        .filter(key -> (change.deletes() ? key.onDelete() : key.onUpdate()) != Action.NONE)
        .toList();
  }

  private List<ForeignKey> keysTo(TableName parent) {
    return keys.computeIfAbsent(parent, this::foreignKeys);
  }

  private static ChangedRows start(Change change) {
    return new ChangedRows(change.table(), change.rows(), 0, change.columns());
  }

  private List<ForeignKey> acting(ChangedRows rows) {
    return keysTo(rows.table()).stream()
        .filter(
            key ->
                rows.updated().isEmpty()
                    ? key.onDelete() != Action.NONE
                    : key.onUpdate() != Action.NONE && !updated(rows, key).isEmpty())
        .toList();
  }

  private static List<String> updated(ChangedRows rows, ForeignKey key) {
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

    private final Map<ForeignKey, Checksums> checksums = new HashMap<>();

    Trace(Change change) {
      this.change = change;
    }

    List<Reached> before() {
      if (change.kind() == Change.Operation.DELETE_ALL) {
        whole.add(List.of(change.table(), List.of()));
      }
      for (ForeignKey key : exposed(change)) {
        lockReferenced(change, key);
        if (!change.deletes()) {
          checksums.put(key, new Checksums(checksum(key, "1 = 1"), checksumOfParents(key)));
        }
      }
      visit(start(change));
      unseenKeys(change).ifPresent(doubt -> reached.add(new Reached(null, doubt)));
      return others();
    }

    List<Reached> after() {
      checksums.forEach(
          (key, before) -> {
            TableName child = key.child();
            if (!before.all().equals(checksum(key, "1 = 1"))
                && reached.stream().noneMatch(each -> child.equals(each.table()))) {
              if (before.ofParents().isEmpty()) {
                visit(unreadable(child, 1, key.columns()));
              } else if (!before.ofParents().equals(checksumOfParents(key))) {
                reached.add(new Reached(child, null));
                visit(everyRow(child, key.columns()));
              }
            }
          });
      return others();
    }

    private List<Reached> others() {
      return reached.stream().filter(each -> !change.table().equals(each.table())).toList();
    }

    /** Of the referenced values of the rows that have children; empty if those cannot be read. */
    private Optional<String> checksumOfParents(ForeignKey key) {
      String hasChild =
          "exists (select 1 from %s c where 1 = 1%s)"
              .formatted(quote.of(key.child()), refers(key, "c", "t"));
      try {
        return Optional.of(checksum(key, hasChild));
      } catch (DatabaseException e) {
        if (e.is(Code.FORBIDDEN)) {
          return Optional.empty();
        }
        throw e;
      }
    }

    private String checksum(ForeignKey key, String condition) {
      List<String> values = new ArrayList<>(List.of("s." + quote.of(WriteTarget.ROW_NUMBER)));
      key.referenced().forEach(column -> values.add("t." + quote.of(column)));
      return session.one(
          "select coalesce(sum(%s), 0) from %s where %s"
              .formatted(hash(values), change.rows(), condition),
          row -> row.getString(1));
    }

    private void visit(ChangedRows parents) {
      for (ForeignKey key : acting(parents)) {
        boolean deleted = parents.updated().isEmpty() && key.onDelete() == Action.CASCADE;
        List<String> updated = deleted ? List.of() : key.columns();
        if (!whole.contains(List.of(key.child(), List.of()))
            && !whole.contains(List.of(key.child(), updated))) {
          children(parents, key, updated).ifPresent(this::visit);
        }
      }
    }

    private Optional<ChangedRows> children(
        ChangedRows parents, ForeignKey key, List<String> updated) {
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
          return Optional.of(
              depth <= DEEPEST
                  ? new ChangedRows(child, from, depth, updated)
                  : everyRow(child, updated));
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
      return Optional.of(unreadable(child, depth, updated));
    }

    private ChangedRows everyRow(TableName table, List<String> updated) {
      whole.add(List.of(table, updated));
      return new ChangedRows(table, quote.of(table) + " t1", 1, updated);
    }

    private ChangedRows unreadable(TableName table, int depth, List<String> updated) {
      reached.add(
          new Reached(table, "Berth's database user cannot read the rows. Grant it SELECT there"));
      whole.add(List.of(table, updated));
      return new ChangedRows(table, null, depth, updated);
    }

    private String join(ChangedRows parents, ForeignKey key, String alias) {
      return " join %s %s on %s%s"
          .formatted(
              quote.of(key.child()),
              alias,
              changes(parents, key),
              refers(key, alias, parents.alias()));
    }

    /** The conditions that a child's row refers to a parent's, each after an AND. */
    private String refers(ForeignKey key, String child, String parent) {
      return IntStream.range(0, key.columns().size())
          .mapToObj(
              i ->
                  " and %s.%s = %s.%s"
                      .formatted(
                          child,
                          quote.of(key.columns().get(i)),
                          parent,
                          quote.of(key.referenced().get(i))))
          .collect(joining());
    }

    /** The condition that the key acts for a parent's row. */
    private String changes(ChangedRows parents, ForeignKey key) {
      return parents.depth() > 0 || change.deletes()
          ? "1 = 1"
          : updated(parents, key).stream()
              .map(TracedCascades.this::differs)
              .collect(joining(" or ", "(", ")"));
    }
  }
}
