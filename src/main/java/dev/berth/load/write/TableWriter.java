package dev.berth.load.write;

import dev.berth.access.Rights;
import dev.berth.database.Dialect;
import dev.berth.input.Destination;
import dev.berth.input.Readers;
import dev.berth.input.Reading;
import dev.berth.lease.FencedTransaction;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.Part;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Starts the writing of attempts into their tables. A node has one. */
public final class TableWriter {
  final Dialect dialect;
  final Rights rights;
  final HiddenTables hiddenTables;
  final Alteration alteration;
  private final Readers readers;

  public TableWriter(
      Dialect dialect,
      Readers readers,
      Rights rights,
      HiddenTables hiddenTables,
      Alteration alteration) {
    this.dialect = dialect;
    this.readers = readers;
    this.rights = rights;
    this.hiddenTables = hiddenTables;
    this.alteration = alteration;
  }

  /** Begins a transaction on the attempts' tables. */
  public LockedTables lock(FencedTransaction transaction, List<Attempt> attempts) {
    List<TableName> names = parts(attempts).map(part -> part.spec().table()).distinct().toList();
    LockedTables tables = new LockedTables(dialect.catalog(), transaction);
    try {
      List<TableName> missing = tables.begin(names);
      if (!missing.isEmpty()) {
        // An earlier holder may have committed such a table, and died before its rename.
        transaction.rollback();
        missing.forEach(name -> hiddenTables.settle(transaction, name.leaseName()));
        tables.begin(names);
      }
      return tables;
    } catch (RuntimeException e) {
      tables.close();
      throw e;
    }
  }

  /** Opens each part's file for its table. */
  public Writes plan(LockedTables tables, List<Attempt> attempts) {
    Map<Part, Reading> readings = new LinkedHashMap<>();
    for (Part part : parts(attempts).toList()) {
      part.attempt().setCurrentPart(part);
      Table table = tables.definition(part.spec().table());
      if (table == null) {
        checkMayCreate(part.spec());
      }
      Destination destination = new Destination(table, dialect.newColumns());
      readings.put(part, readers.open(part.files(), part.readOptions(), destination));
      part.attempt().setCurrentPart(null);
    }
    return new Writes(this, tables, readings, attempts.size() > 1);
  }

  static void checkMayAlter(LoadSpec spec, String act) {
    if (!spec.sender().mayAlter()) {
      throw new Refusal(
          Code.FORBIDDEN, "This token may not " + act + ". That takes the mode alter.");
    }
  }

  private static void checkMayCreate(LoadSpec spec) {
    String missing = "There is no table " + spec.tableLabel();
    if (spec.mode() == Mode.DELETE) {
      throw new Refusal(Code.NOT_FOUND, missing + " to delete from. Check its name.");
    }
    if (!spec.options().flag(LoadOption.CREATE, true)) {
      throw new Refusal(Code.NOT_FOUND, missing + ". Check its name, or leave out create=false.");
    }
    checkMayAlter(spec, "create the missing table " + spec.tableLabel());
  }

  private static Stream<Part> parts(List<Attempt> attempts) {
    return attempts.stream().flatMap(attempt -> attempt.parts().stream());
  }
}
