package dev.berth.ledger;

import dev.berth.catalog.Tables;
import dev.berth.database.Database;
import dev.berth.database.Dialect;
import dev.berth.node.NodeId;

/** Berth's own tables, apart from the leases. */
public record Ledger(
    LoadStore loads,
    LoadQueries queries,
    UnfinishedLoads unfinished,
    BlobStore blobs,
    ContentStore contents,
    HiddenTableStore hiddenTables) {

  public static Ledger in(Database database, Tables tables, NodeId node) {
    Dialect dialect = database.dialect();
    return new Ledger(
        new LoadStore(database, node),
        new LoadQueries(tables),
        new UnfinishedLoads(dialect),
        new BlobStore(dialect),
        new ContentStore(dialect),
        new HiddenTableStore());
  }
}
