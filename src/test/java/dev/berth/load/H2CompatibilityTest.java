package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class H2CompatibilityTest extends CompatibilityTest {
  @Override
  protected TestDatabase newDatabase() {
    return TestDatabase.h2();
  }

  /** Or else renewing the leases of a batch of hundreds of tables takes longer than they last. */
  @Test
  void updateOfUnlockedRowsLooksAtEachRowOnce() throws SQLException {
    database()
        .run(
            "create table %s (id bigint primary key, n int)".formatted(t()),
            "insert into %s select \"X\", 0 from system_range(1, 50)".formatted(t()),
            "create sequence %s_looks".formatted(t()));
    String look = "next value for %s_looks".formatted(t());
    String update =
        node().engine.database.dialect().updateUnlocked(t(), "id", "n = 1", look + " > 0");

    try (Connection unused = database().hold("update %s set n = 2 where id = 7".formatted(t()))) {
      database().run(update);
      assertThat(database().count(t() + " where n = 1")).isEqualTo(49);
    }

    // A row is looked at again when it is locked.
    assertThat(Long.parseLong(database().value("select " + look))).isLessThanOrEqualTo(101);
  }
}
