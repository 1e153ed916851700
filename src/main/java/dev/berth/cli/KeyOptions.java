package dev.berth.cli;

import static dev.berth.wire.IdempotencyKey.HEADER;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Mode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses each file's idempotency key, which decides what counts as the same load. */
final class KeyOptions {

  static final String DIGEST = "Content-Digest";
  private static final int SUFFIX_BYTES = 8;

  @Option(names = "--once", description = "Skip content that the table has had. Appends only.")
  private boolean once;

  @Option(
      names = "--idempotency-key",
      paramLabel = "KEY",
      description =
          "Load once under this key, with a suffix for each of several files that are no batch.")
  private @Nullable String name;

  void check(Mode mode, boolean atomic) {
    if (once && atomic) {
      throw Failure.usage(
          "--once skips single files, and --atomic loads all or none. Name the batch with --idempotency-key.");
    }
    if (once && name != null) {
      throw Failure.usage("--once and --idempotency-key each choose the key. Give one of them.");
    }
    if (once && mode != Mode.APPEND) {
      throw Failure.usage(
          "--once is for appends: it would skip a "
              + mode
              + " that returns to earlier content. Leave it out, or use --idempotency-key.");
    }
    if (name != null) {
      ServerOptions.headerValue("--idempotency-key", name);
    }
  }

  String ofBatch() {
    return name != null ? name : UUID.randomUUID().toString();
  }

  /** {@code names} is null for a file that is given alone. */
  Map<String, String> headers(LocalFile input, InputContent content, @Nullable FileNames names) {
    if (once) {
      byte[] digest = content.digest(sha256());
      // The server checks the digest, so the key cannot come to stand for other content.
      return Map.of(
          HEADER,
          "sha256-" + HexFormat.of().formatHex(digest),
          DIGEST,
          "sha-256=:" + Base64.getEncoder().encodeToString(digest) + ":");
    }
    if (name == null) {
      return Map.of(HEADER, UUID.randomUUID().toString());
    }
    String base = name;
    if (names == null) {
      return Map.of(HEADER, base);
    }
    return Map.of(
        HEADER,
        suffixed(base, names.of(input)),
        IdempotencyKey.ALIASES,
        IdempotencyKey.list(
            names.others(input).stream().map(other -> suffixed(base, other)).toList()));
  }

  /** By the name alone: a file's place in the list changes when a rerun has other files. */
  private static String suffixed(String key, String fileName) {
    byte[] hash = sha256().digest(fileName.getBytes(UTF_8));
    return key + "-" + HexFormat.of().formatHex(hash, 0, SUFFIX_BYTES);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }
}
