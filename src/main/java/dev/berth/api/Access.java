package dev.berth.api;

import dev.berth.node.Sha256;
import dev.berth.node.settings.HttpSettings;
import dev.berth.node.settings.Token;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Authenticates callers: by bearer token, or by loopback address if no token is set. */
public final class Access {
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record HashedToken(byte[] hash, Caller caller) {}

  private final List<HashedToken> tokens;
  private final Caller local;
  private final RefusalLog log = new RefusalLog();

  public Access(List<Token> tokens, Supplier<String> defaultSchema) {
    this.tokens =
        tokens.stream()
            .map(
                token ->
                    new HashedToken(
                        Sha256.of(token.secret()), Caller.holding(token, defaultSchema, log)))
            .toList();
    this.local = Caller.local(defaultSchema, log);
  }

  static Refusal unauthenticated() {
    return new Refusal(
        Code.UNAUTHENTICATED,
        "The token is missing or wrong. Send it as Authorization: Bearer TOKEN.");
  }

  RefusalLog log() {
    return log;
  }

  boolean usesTokens() {
    return !tokens.isEmpty();
  }

  /** Compares hashes, and all of them, so that the time taken says nothing of any secret. */
  Caller byToken(@Nullable String secret) {
    byte[] hash = Sha256.of(secret == null ? "" : secret);
    Caller found = null;
    for (HashedToken token : tokens) {
      if (MessageDigest.isEqual(hash, token.hash())) {
        found = token.caller();
      }
    }
    if (found == null) {
      throw unauthenticated();
    }
    return found;
  }

  /**
   * A browser on this machine is a loopback peer too. A page of another site is recognised by its
   * {@code Origin}, or after DNS rebinding by the {@code Host}.
   */
  Caller byAddress(String peer, @Nullable String host, @Nullable String origin) {
    if (!HttpSettings.isLoopback(peer)) {
      throw forbidden("serves only its own machine");
    }
    if (host != null && !HttpSettings.isLoopback(host.replaceFirst(":[0-9]+$", ""))) {
      throw forbidden("answers only to the Host localhost or a loopback address");
    }
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw forbidden("takes no requests from a web page of another Origin");
    }
    return local;
  }

  private static Refusal forbidden(String rule) {
    return new Refusal(
        Code.FORBIDDEN, "Without berth.token, Berth " + rule + ". Set a token to allow it.");
  }
}
