package dev.berth.database.h2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class UnfinishedMigrationTest {
  private final TestDatabase database = TestDatabase.h2();

  @Test
  void nodeThatStoppedInItsFirstMigrationStartsAgain() {
    new InProcessNode(database).close();
    database.run(
        "delete from berth_schema_history where version is not null",
        "drop table berth_hidden, berth_content");

    try (InProcessNode node = new InProcessNode(database)) {
      assertThat(node.load("t", "", "id\n1\n").rowsLoaded()).isOne();
    }
  }

  @Test
  void nodeThatStoppedInALaterMigrationKeepsItsRecords() {
    String id;
    try (InProcessNode node = new InProcessNode(database)) {
      id = node.load("t", "", "id\n1\n").id();
    }
    database.run("delete from berth_schema_history where version <> '1'");

    try (InProcessNode node = new InProcessNode(database)) {
      assertThat(node.status(id).rowsLoaded()).isOne();
    }
  }
}
