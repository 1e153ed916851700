package dev.berth.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.TestMethodOrder;

/** Two real nodes on one PostgreSQL, through HTTP and the command line. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT
    implements ClusterWriters, ClusterUploads, ClusterForms, ClusterAnswers, ClusterLeases {
  private static TestDatabase database;
  private static NodeProcess a;
  private static NodeProcess b;

  @BeforeAll
  static void startTogetherOnAnEmptyDatabase() {
    database = Postgres.shared().newDatabase();
    database.run(
        "create schema helpers",
        "alter database "
            + database.value("select current_database()")
            + " set search_path = public, helpers");
    a = new NodeProcess(database);
    b = new NodeProcess(database);
    NodeProcess.startAll(a, b);
  }

  @AfterAll
  static void stop() {
    a.close();
    b.close();
    assertThat(a.log() + b.log()).doesNotContain("failed unexpectedly");
  }

  @Override
  public TestDatabase database() {
    return database;
  }

  @Override
  public NodeProcess a() {
    return a;
  }

  @Override
  public NodeProcess b() {
    return b;
  }
}
