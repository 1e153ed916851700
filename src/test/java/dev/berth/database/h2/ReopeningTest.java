package dev.berth.database.h2;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReopeningTest {
  @AutoClose private final InProcessNode node = new InProcessNode(TestDatabase.h2());

  @Test
  void databaseThatAPoolOpenedAgainTooSoonDoesNotKeepItsFileLocked() {
    node.load("t", "", "id\n1\n");
    Database database = node.engine.database;
    try (Session stale = database.control().open();
        Session alsoStale = database.control().open();
        Session last = database.control().open()) {
      // As a write that fails does.
      last.run(
          connection ->
              ((SessionLocal) connection.unwrap(JdbcConnection.class).getSession())
                  .getDatabase()
                  .getStore()
                  .closeImmediately());
      assertThatThrownBy(() -> stale.exists("select 1")).isInstanceOf(DatabaseException.class);
      assertThat(database.reads().<Boolean>get(fresh -> fresh.exists("select 1 from t"))).isTrue();
      assertThatThrownBy(() -> alsoStale.exists("select 1")).isInstanceOf(DatabaseException.class);
    }

    until(
        () -> {
          database.presence().check(session -> {});
          return database.presence().isUp();
        });

    node.load("t", "", "id\n2\n");
    assertThat(node.rows("t")).hasSize(2);
  }
}
