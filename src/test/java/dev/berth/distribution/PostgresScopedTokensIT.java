package dev.berth.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import org.junit.jupiter.api.Test;

/** In a schema whose default privileges open every new table to a public role. */
class PostgresScopedTokensIT extends ScopedTokensContract {
  @Override
  TestDatabase newDatabase() {
    TestDatabase fresh = Postgres.shared().newDatabaseFor("scoped_loader", "");
    fresh.run(
        "create role scoped_anon",
        "alter default privileges for role scoped_loader in schema public grant all on tables to scoped_anon, public",
        "alter default privileges for role scoped_loader grant all on sequences to scoped_anon",
        "alter default privileges grant select, insert, update, delete on tables to scoped_loader",
        "alter default privileges grant all on sequences to scoped_loader");
    return fresh;
  }

  @Override
  String identityColumn() {
    return "id serial primary key";
  }

  @Test
  void berthsOwnTablesAreForItsRoleAlone() {
    owner.post("published", "id\n1\n").load();

    assertThat(
            database.column(
                """
                select distinct relname from pg_class, aclexplode(relacl)
                where relname like any ('{berth%,published}') and grantee <> relowner"""))
        .containsExactly("published");
  }

  @Test
  void exclusionConstraintShowsNoStoredValueWithoutRead() {
    database.run(
        "create table own_stays (id int primary key, nights int4range, constraint apart exclude using gist (nights with &&))",
        "insert into own_stays values (1, '[4711,4720)')");
    String file = "id,nights\n2,\"[1,9000)\"\n";

    assertThat(writer.post("own_stays", file).problem().detail())
        .contains("apart", "line 2")
        .doesNotContain("4711");
    assertThat(reader.post("own_stays?mode=upsert", file).problem().detail()).contains("4711");
  }

  @Test
  void triggersFailureNamesNoTableOutsideTheScope() {
    database.run(
        "create table audits (id int check (id > 0))",
        "create table own_audited (id int)",
        "create function audit() returns trigger language plpgsql as 'begin insert into audits values (new.id); return new; end'",
        "create trigger audit before insert on own_audited for each row execute function audit()");

    assertThat(writer.post("own_audited", "id\n0\n").problem().detail()).doesNotContain("audits");
    database.run("revoke insert on audits from scoped_loader");
    assertThat(writer.post("own_audited", "id\n1\n").problem().detail()).doesNotContain("audits");
    assertThat(owner.post("own_audited", "id\n1\n").problem().detail()).contains("audits");
  }
}
