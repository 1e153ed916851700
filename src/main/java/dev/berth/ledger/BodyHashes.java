package dev.berth.ledger;

import dev.berth.node.Sha256;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Options;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * What identifies a body that came with a key or a digest, in hex. Both are null until it has
 * arrived, except that a content key gives the first from the start.
 *
 * @param fingerprint stands for the options and the body together
 */
public record BodyHashes(@Nullable String sha256, @Nullable String fingerprint) {
  public static final BodyHashes NONE = new BodyHashes(null, null);

  public static BodyHashes of(String sha256, Options options) {
    Options compared =
        options.without(
            LoadOption.LOCK_WAIT, LoadOption.FILE_NAME, LoadOption.DRY_RUN, LoadOption.MODE);
    byte[] fingerprint = Sha256.of(options.mode().toString(), compared.toQuery(), sha256);
    return new BodyHashes(sha256, HexFormat.of().formatHex(fingerprint));
  }
}
