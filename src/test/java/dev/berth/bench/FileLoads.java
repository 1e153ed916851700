package dev.berth.bench;

import static dev.berth.bench.Site.BERTH;
import static dev.berth.bench.Site.PEER;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.UUID;

/** One large file through curl, against psql. */
record FileLoads(Site site, Sample sample) {

  Contest append() {
    return append(sample.csv(), sample.csv());
  }

  /** Each side may have the rows in a format of its own. */
  Contest append(Path berthFile, Path peerFile) {
    return appendBy(site.curl(BERTH, berthFile), site.copy(PEER, peerFile));
  }

  Contest appendQuoted() {
    return append(sample.quotedCsv(), sample.quotedCsv());
  }

  Contest appendNdjson() {
    return append(sample.ndjson(), sample.csv());
  }

  Contest appendParquet() {
    return append(sample.parquet(), sample.csv());
  }

  Contest appendXlsx() {
    Path file = sample.xlsx();
    return appendBy(
        site.curl(BERTH, file), site.psql(Site.copyFrom(PEER, "pstdin")).readingWorkbook(file));
  }

  Contest appendGzip() {
    Path file = sample.gzippedCsv();
    return appendBy(
        site.curl(BERTH, file), site.psql(Site.copyFrom(PEER, "pstdin")).readingGzip(file));
  }

  Contest appendWithIdempotencyKey() {
    Command curl = site.curl(BERTH, sample.csv());
    return appendBy(() -> curl.with("-H", "Idempotency-Key: " + UUID.randomUUID()).run(), copy());
  }

  Contest appendToKeyedTable() {
    return intoEmpty(shape().keyedDefinition(), site.curl(BERTH, sample.csv()), copy());
  }

  Contest appendBy(Runnable berth, Runnable peer) {
    return intoEmpty(shape().definition(), berth, peer);
  }

  /** The peer gets the types that Berth inferred in its warm-up. */
  Contest newTable() {
    return contest(
        Side.warmed(site.missing(BERTH), site.curl(BERTH, sample.csv())),
        Side.cold(site.fresh(PEER, "like " + BERTH + " including all"), copy()));
  }

  Contest replace() {
    return overOldRows(
        shape().definition(),
        "true",
        "replace",
        site.psql("begin", "delete from " + PEER, Site.copyFrom(PEER, sample.csv()), "commit"));
  }

  /** Every other row is there already. */
  Contest upsert() {
    String updates =
        shape().columns().stream()
            .skip(1)
            .map(column -> column + " = excluded." + column)
            .collect(joining(", "));
    return overOldRows(
        shape().keyedDefinition(),
        shape().key() + " % 2 = 0",
        "upsert",
        site.psql(
            "begin",
            "create temporary table staged (like " + PEER + ") on commit drop",
            Site.copyFrom("staged", sample.csv()),
            "insert into %s select * from staged on conflict (%s) do update set %s"
                .formatted(PEER, shape().key(), updates),
            "commit"));
  }

  /** Berth against itself with a tenth of the rows, on the same node and so the same heap. */
  Contest tenfold() {
    Sample tenth = new Sample(shape(), sample.rows() / 10);
    Contest both = appendBy(site.curl(BERTH, sample.csv()), site.curl(PEER, tenth.csv()));
    String start =
        "(select * from %s where %s <= %s)".formatted(BERTH, shape().key(), tenth.rows());
    return new Contest(
        sample.rows(),
        both.berth(),
        both.peer(),
        () -> {
          site.requireSame(shape(), tenth.rows(), start);
          requireSameAsPsql();
        });
  }

  /** The check for a contest whose peer does not load the whole sample. */
  void requireSameAsPsql() {
    site.fresh(PEER, shape().definition()).run();
    copy().run();
    site.requireSame(shape(), sample.rows(), BERTH);
  }

  Command copy() {
    return site.copy(PEER, sample.csv());
  }

  private Contest intoEmpty(String definition, Runnable berth, Runnable peer) {
    return contest(
        Side.warmed(site.fresh(BERTH, definition), berth),
        Side.cold(site.fresh(PEER, definition), peer));
  }

  private Contest overOldRows(String definition, String which, String mode, Command peer) {
    site.fresh("old_rows", shape().definition()).run();
    site.copy("old_rows", sample.csv()).run();
    // Unlike the file's rows, so that the check notices one that was left as it was.
    site.database().run("update old_rows set " + shape().columns().get(2) + " = null");
    return contest(
        Side.warmed(
            filled(BERTH, definition, which), site.curl(BERTH + "?mode=" + mode, sample.csv())),
        Side.cold(filled(PEER, definition, which), peer));
  }

  private Runnable filled(String table, String definition, String which) {
    return site.fresh(
        table,
        definition,
        "insert into " + table + " select * from old_rows where " + which,
        "vacuum analyze " + table);
  }

  private Contest contest(Side berth, Side peer) {
    return site.contest(shape(), sample.rows(), berth, peer);
  }

  private Shape shape() {
    return sample.shape();
  }
}
