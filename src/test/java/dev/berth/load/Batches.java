package dev.berth.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.access.Sender;
import dev.berth.ledger.LoadRecord;
import dev.berth.load.body.BodySource;
import dev.berth.load.body.Upload;
import dev.berth.testing.InProcessNode;
import dev.berth.wire.Batch;
import dev.berth.wire.BatchOptions;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Problem;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Sends batches to a node in this process. In a query or a table's name, {@code T} is a prefix. */
record Batches(InProcessNode node, String prefix, String key, boolean background) {

  Batches(InProcessNode node, String prefix) {
    this(node, prefix, null, false);
  }

  Batches withKey(String given) {
    return new Batches(node, prefix, given, background);
  }

  Batches inBackground() {
    return new Batches(node, prefix, key, true);
  }

  /** Takes tables and the contents of their files in turn. The files are named 1.csv and so on. */
  Batch send(String query, String... files) {
    Deque<BodySource.Incoming> parts = new ArrayDeque<>();
    for (int i = 0; i < files.length; i += 2) {
      InputStream content = new ByteArrayInputStream(files[i + 1].getBytes(UTF_8));
      parts.add(
          new BodySource.Incoming(
              files[i].replace("T", prefix), (i / 2 + 1) + ".csv", null, content));
    }
    return send(query, parts::poll, true);
  }

  Batch sendBundle(String query, byte[] bundle) {
    return send(query, BodySource.of(new ByteArrayInputStream(bundle)), false);
  }

  Problem refusal(String query, String... files) {
    return InProcessNode.problemOf(() -> send(query, files));
  }

  Batch status(String id) {
    return answer(node.engine.database.reads().get(s -> node.engine.ledger.queries().batch(s, id)));
  }

  private Batch send(String query, BodySource body, boolean isForm) {
    try {
      BatchRequest request =
          new BatchRequest(
              BatchOptions.parse(query.replace("T", prefix)),
              new Sender(null, true),
              isForm,
              new Upload.Declared(-1, -1, List.of(), key != null),
              key == null ? null : IdempotencyKey.read(prefix + key, null),
              (table, options) -> {});
      return answer(
          background
              ? node.engine.backlog.accept(request, body)
              : node.engine.directLoads.load(request, body));
    } catch (RuntimeException e) {
      throw node.engine.failures.explain(e);
    }
  }

  private static Batch answer(List<LoadRecord> records) {
    return Batch.of(records.stream().map(LoadRecord::toLoad).toList());
  }
}
