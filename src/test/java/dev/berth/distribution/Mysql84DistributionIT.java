package dev.berth.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.MariaDb;
import dev.berth.testing.NodeProcess;
import org.junit.jupiter.api.Test;

/** With local_infile off, as MySQL comes. */
class Mysql84DistributionIT extends OnMysql {
  @Override
  MariaDb startServer() {
    return MariaDb.startMysql84("--local-infile=0");
  }

  @Test
  void upsertAndDeleteWorkWhereEveryTableNeedsAPrimaryKey() {
    createForBerth("create table keyed (id int primary key, v varchar(9))");
    server.asRoot("set global sql_require_primary_key = on");
    try (NodeProcess strict = new NodeProcess(database).with("BERTH_DB_URL", url()).start()) {
      strict.api().post("keyed?mode=upsert", "id,v\n1,a\n2,b\n1,c\n").load();
      strict.api().post("keyed?mode=upsert", "id,v\n1,d\n3,e\n").load();
      strict.api().post("keyed?mode=delete", "id\n2\n").load();
    } finally {
      server.asRoot("set global sql_require_primary_key = off");
    }

    assertThat(contents("keyed")).containsExactly("1:d", "3:e");
  }
}
