package dev.berth.ledger;

import dev.berth.node.Sha256;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Options;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What identifies a body that came with a key or a digest, in hex. Both are null until it has
 * arrived, except that a content key gives the first from the start.
 *
 * @param fingerprint stands for the options and the body together
 */
public record BodyHashes(@Nullable String sha256, @Nullable String fingerprint) {
  public static final BodyHashes NONE = new BodyHashes(null, null);

  /**
   * The hashes of a request.
   *
   * @param sha256 that of its files, one after another
   * @param options those of each of its loads
   * @param layout where each file ends and which table it is for; empty for a lone file
   */
  public static BodyHashes of(String sha256, List<Options> options, List<String> layout) {
    List<String> parts = new ArrayList<>();
    for (Options each : options) {
      parts.add(each.mode().toString());
      parts.add(
          each.without(
                  LoadOption.LOCK_WAIT, LoadOption.FILE_NAME, LoadOption.DRY_RUN, LoadOption.MODE)
              .toQuery());
    }
    parts.add(sha256);
    parts.addAll(layout);
    return new BodyHashes(
        sha256, HexFormat.of().formatHex(Sha256.of(parts.toArray(String[]::new))));
  }
}
