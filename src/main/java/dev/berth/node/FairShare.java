package dev.berth.node;

import dev.berth.node.settings.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much of a limited resource one token may hold: three times what it leaves free. So one busy
 * token gets three quarters, a second gets most of the rest, and some is left for a third.
 *
 * @param shared whether there is more than one token; if not, nothing is held back
 * @param hasAdministrator whether the last unit is kept for {@code berth.token}
 */
public record FairShare(boolean shared, boolean hasAdministrator) {
  public static final FairShare NONE = new FairShare(false, false);

  private static final int HELD_FOR_EACH_FREE = 3;

  public static FairShare among(List<Token> tokens) {
    return new FairShare(
        tokens.size() > 1, tokens.stream().anyMatch(token -> !Token.isScoped(token.name())));
  }

  /** Whether a token that has {@code held} may take {@code wanted} of what is {@code free}. */
  public boolean allows(@Nullable String token, long held, long wanted, long free) {
    long left = free - wanted;
    if (left < 0 || !shared) {
      return left >= 0;
    }
    if (held == 0) {
      return left > 0 || !hasAdministrator || !Token.isScoped(token);
    }
    return held + wanted <= HELD_FOR_EACH_FREE * left;
  }
}
