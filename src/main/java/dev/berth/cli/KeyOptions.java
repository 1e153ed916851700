package dev.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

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
  static final String HEADER = "Idempotency-Key";

  private static final int SUFFIX_BYTES = 8;

  @Option(names = "--once", description = "Skip content that the table already has. Appends only.")
  private boolean once;

  @Option(
      names = "--idempotency-key",
      paramLabel = "KEY",
      description = "Load once under this key, with a suffix for each of several files.")
  private @Nullable String name;

  void check(Mode mode) {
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

  Map<String, String> headers(Input input, Content content, boolean oneOfSeveral) {
    if (once) {
      byte[] digest = content.digest(sha256());
      // The server checks the digest, so the key cannot come to stand for other content.
      return Map.of(
          HEADER,
          "sha256-" + HexFormat.of().formatHex(digest),
          "Content-Digest",
          "sha-256=:" + Base64.getEncoder().encodeToString(digest) + ":");
    }
    if (name == null) {
      return Map.of(HEADER, UUID.randomUUID().toString());
    }
    return Map.of(HEADER, oneOfSeveral ? name + "-" + suffix(input) : name);
  }

  /** From the path alone: a file's place in the list changes when a rerun has other files. */
  private static String suffix(Input input) {
    String path =
        input.isStandardInput() ? "-" : input.path().toAbsolutePath().normalize().toString();
    return HexFormat.of().formatHex(sha256().digest(path.getBytes(UTF_8)), 0, SUFFIX_BYTES);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }
}
