package dev.berth.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.access.Sender;
import dev.berth.load.body.BodySource;
import dev.berth.load.body.Digest;
import dev.berth.node.Sha256;
import dev.berth.testing.InProcessNode;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Load;
import dev.berth.wire.Options;
import java.io.ByteArrayInputStream;
import java.util.HexFormat;
import java.util.List;

/** Sends files to one table as {@code berth load --once} does. */
record Once(InProcessNode node, String table, String token) {
  static String keyOf(String file) {
    return "sha256-" + sha256(file);
  }

  Load load(String query, String file) {
    return node.engine.directLoads.load(request(query, file), body(file)).get(0).toLoad();
  }

  Load accept(String query, String file) {
    return node.engine.backlog.accept(request(query, file), body(file)).get(0).toLoad();
  }

  boolean skips(String file) {
    return load("lock_wait=60", file).replayed();
  }

  Request request(String query, String file) {
    return new Request(
        node.engine.tables.named(table),
        Options.parse(query),
        new Sender(token, true),
        null,
        file.length(),
        file.length(),
        IdempotencyKey.read(keyOf(file), null),
        List.of(new Digest("Content-Digest", Digest.SHA_256, sha256(file))));
  }

  static BodySource body(String file) {
    return BodySource.of(new ByteArrayInputStream(file.getBytes(UTF_8)));
  }

  private static String sha256(String file) {
    return HexFormat.of().formatHex(Sha256.newDigest().digest(file.getBytes(UTF_8)));
  }
}
