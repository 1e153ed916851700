package dev.berth.load.write;

import static java.util.stream.Collectors.groupingBy;

import dev.berth.database.Reference;
import dev.berth.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The order in which foreign keys let the tables of a batch be written. */
final class WriteOrder {
  private final List<Reference> references;
  private final List<TableName> parentsFirst;

  WriteOrder(List<TableName> tables, List<Reference> references) {
    this.references = references;
    // In a cycle, the second sort sets right the keys that cannot wait for the end.
    parentsFirst =
        sort(
            sort(tables, references),
            references.stream().filter(each -> !each.deferrable()).toList());
  }

  List<TableName> parentsFirst() {
    return parentsFirst;
  }

  /** These tables, and those whose rows refer to theirs, directly or through others. */
  Set<TableName> withDescendants(Set<TableName> tables) {
    Set<TableName> found = new HashSet<>(tables);
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Reference reference : references) {
        grew |= found.contains(reference.parent()) && found.add(reference.child());
      }
    }
    return found;
  }

  /** Keeps the given order where no reference decides. */
  private static List<TableName> sort(List<TableName> tables, List<Reference> references) {
    Map<TableName, List<Reference>> byChild =
        references.stream().collect(groupingBy(Reference::child));
    Set<TableName> visited = new HashSet<>();
    List<TableName> sorted = new ArrayList<>();
    tables.forEach(table -> visit(table, byChild, visited, sorted));
    return sorted;
  }

  private static void visit(
      TableName table,
      Map<TableName, List<Reference>> byChild,
      Set<TableName> visited,
      List<TableName> sorted) {
    if (visited.add(table)) {
      for (Reference reference : byChild.getOrDefault(table, List.of())) {
        visit(reference.parent(), byChild, visited, sorted);
      }
      sorted.add(table);
    }
  }
}
