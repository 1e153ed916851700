package dev.berth.load;

import static java.util.Objects.requireNonNull;

import dev.berth.catalog.Tables;
import dev.berth.database.Session;
import dev.berth.ledger.LoadKey;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.body.Payload;
import dev.berth.load.body.SpooledFile;
import dev.berth.table.TableName;
import dev.berth.wire.Batch;
import dev.berth.wire.Code;
import dev.berth.wire.FileName;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Options;
import dev.berth.wire.Refusal;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;

/** The tables of one batch, as its files name them, and the options of each. */
final class BatchTables {
  private final BatchRequest request;
  private final Tables tables;

  /** By lease name, those that were given for one table. */
  private final Map<String, Options> ownOptions = new HashMap<>();

  /** By the spelling that named them. */
  private final Map<String, TableName> named = new HashMap<>();

  BatchTables(BatchRequest request, Tables tables) {
    this.request = request;
    this.tables = tables;
    request
        .options()
        .byTable()
        .forEach((spelling, options) -> addOptions(tables.named(spelling), options));
  }

  /** Admits a table that a file names, or throws before the file is received. */
  void add(String spelling) {
    if (named.containsKey(spelling)) {
      return;
    }
    TableName table = tables.named(spelling);
    request.authorize().accept(table, optionsOf(table));
    named.put(spelling, table);
    if (named.size() > Batch.MOST_TABLES) {
      throw new Refusal(
          Code.TOO_LARGE,
          "A batch may have %s tables. Nothing was loaded. Split it.".formatted(Batch.MOST_TABLES));
    }
  }

  /** Admits the table of a workbook's sheet, and returns its spelling. */
  String addSheet(String sheet) {
    String spelling = FileName.tableFor(sheet);
    if (spelling.isEmpty()
        || named.containsKey(spelling)
        || optionsOf(tables.named(spelling)).has(LoadOption.SHEET)) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "The sheet '%s' must name a table of its own, and a batch takes no option sheet for it. Rename it, or send the workbook in a form, once for each table, with TABLE.sheet."
              .formatted(sheet));
    }
    addOptions(tables.named(spelling), Options.NONE.with(LoadOption.SHEET, sheet));
    add(spelling);
    return spelling;
  }

  /**
   * Makes a load for each table, in the order of their lease names, and files the payload's files
   * under the ids of their loads.
   */
  List<LoadSpec> toSpecs(Session session, Payload payload, boolean background) {
    Set<String> unused = new TreeSet<>(ownOptions.keySet());
    named.values().forEach(table -> unused.remove(table.leaseName()));
    if (!unused.isEmpty()) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "There are options for %s, but the batch has no file for that table. Check their names."
              .formatted(unused.iterator().next()));
    }
    Map<String, TableName> resolved = new HashMap<>();
    named.forEach((spelling, table) -> resolved.put(spelling, tables.resolve(session, table)));
    SortedMap<TableName, SpooledFile> firstFiles =
        new TreeMap<>(
            Comparator.comparing(TableName::leaseName).thenComparing(TableName::toString));
    payload
        .files()
        .forEach(file -> firstFiles.putIfAbsent(requireNonNull(resolved.get(file.target())), file));

    String batchId = UUID.randomUUID().toString();
    Instant now = LoadRecord.now();
    Map<TableName, LoadSpec> specs = new LinkedHashMap<>();
    firstFiles.forEach(
        (table, file) ->
            specs.put(
                table,
                new LoadSpec(
                    UUID.randomUUID().toString(),
                    batchId,
                    table,
                    tables.display(table),
                    optionsOf(table).orFileName(file.name()),
                    file.contentType(),
                    request.sender(),
                    specs.isEmpty() ? key() : LoadKey.NONE,
                    background,
                    now)));
    payload.setFiles(
        payload.files().stream()
            .map(
                file ->
                    file.withTarget(requireNonNull(specs.get(resolved.get(file.target()))).id()))
            .toList());
    return List.copyOf(specs.values());
  }

  /** A dry run commits nothing, so it neither takes a key nor repeats a batch. */
  private LoadKey key() {
    IdempotencyKey key = request.key();
    return key == null || request.options().common().dryRun()
        ? LoadKey.NONE
        : LoadKey.ofBatch(key, request.sender());
  }

  private void addOptions(TableName table, Options options) {
    ownOptions.merge(table.leaseName(), options, Options::overriddenBy);
  }

  private Options optionsOf(TableName table) {
    return request
        .options()
        .common()
        .overriddenBy(ownOptions.getOrDefault(table.leaseName(), Options.NONE));
  }
}
