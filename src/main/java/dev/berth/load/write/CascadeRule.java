package dev.berth.load.write;

import dev.berth.access.Rights;
import dev.berth.database.Cascades;
import dev.berth.database.Cascades.Reached;
import dev.berth.database.Change;
import dev.berth.database.ChangeGuard;
import dev.berth.ledger.LoadSpec;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/**
 * A load deletes or changes another table's rows only with {@code cascade=true}, and with a token
 * that may delete them. A replace may reach the tables that its batch replaces too.
 */
final class CascadeRule implements ChangeGuard {
  private final Cascades cascades;
  private final LoadSpec spec;
  private final Rights rights;
  private final Set<TableName> replaced;
  private final Set<String> notes = new LinkedHashSet<>();

  CascadeRule(Cascades cascades, LoadSpec spec, Rights rights, Set<TableName> replaced) {
    this.cascades = cascades;
    this.spec = spec;
    this.rights = rights;
    this.replaced = replaced;
  }

  @Override
  public long run(Change change, LongSupplier statement) {
    // Every replace deletes before any table of its batch is filled.
    Predicate<Reached> goesAnyway =
        each -> spec.mode() == Mode.REPLACE && replaced.contains(each.table());
    return cascades.follow(
        change, statement, reached -> judge(reached.stream().filter(goesAnyway.negate()).toList()));
  }

  boolean mayReach(Change change) {
    return cascades.mayReach(change);
  }

  Set<String> notes() {
    return notes;
  }

  private void judge(List<Reached> reached) {
    if (reached.isEmpty()) {
      return;
    }
    if (!spec.options().flag(LoadOption.CASCADE, false)) {
      throw conflict(reached);
    }
    for (Reached each : reached) {
      if (!mayDelete(each)) {
        throw new Refusal(
            Code.FORBIDDEN,
            finding(each) + " With cascade=true, the token needs the mode delete there too.");
      }
      notes.add(
          "With cascade=true, rows of %s %s deleted or changed too."
              .formatted(name(each), each.doubt() == null ? "were" : "may have been"));
    }
  }

  /** What is certain comes first. */
  private Refusal conflict(List<Reached> reached) {
    List<String> sentences = new ArrayList<>();
    reached.stream()
        .sorted(Comparator.comparing(each -> each.doubt() != null))
        .map(this::finding)
        .distinct()
        .limit(5)
        .forEach(sentences::add);
    sentences.add("Nothing was loaded.");
    if (spec.mode() == Mode.REPLACE) {
      sentences.add(
          "mode=upsert would update the rows in place, and a batch could replace both tables.");
    }
    if (reached.stream().allMatch(this::mayDelete)) {
      sentences.add("Set cascade=true if it is meant.");
    }
    return new Refusal(Code.CONFLICT, String.join(" ", sentences));
  }

  private String finding(Reached reached) {
    return "This load into %s %s delete or change rows of %s, through a foreign key or inheritance.%s"
        .formatted(
            spec.table(),
            reached.doubt() == null ? "would" : "might",
            name(reached),
            reached.doubt() == null ? "" : " " + reached.doubt() + ".");
  }

  private boolean mayDelete(Reached reached) {
    return rights.mayDelete(spec.sender(), reached.table());
  }

  private String name(Reached reached) {
    if (reached.table() == null) {
      return "other tables";
    }
    return rights.knows(spec.sender(), reached.table())
        ? reached.table().toString()
        : "a table outside this token's scope";
  }
}
