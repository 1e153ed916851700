package dev.berth.system;

import dev.berth.testing.TestDatabase;

/** Tables whose loads keep the database busy, without waiting for a lock, until they are let go. */
final class BusyTables {
  static final String FILE = "id\n1\n";

  private final TestDatabase database;

  BusyTables(TestDatabase database) {
    this.database = database;
    database.run(
        "create table go (id int)",
        """
        create function slowly() returns text language plpgsql as $$ begin
          for i in 1..2000 loop exit when exists (select from go); perform pg_sleep(0.05); end loop;
          return ''; end $$""");
  }

  /** Creates another, and returns its name. */
  String add(int number) {
    database.run("create table busy" + number + " (id int, v text default slowly())");
    return "busy" + number;
  }

  long loadsAtWork() {
    return database.count(HeldLoad.copying("busy%"));
  }

  void letGo() {
    database.run("insert into go values (1)");
  }
}
