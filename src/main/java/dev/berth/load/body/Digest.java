package dev.berth.load.body;

/**
 * What a request says that its body hashes to.
 *
 * @param header the one that says so
 * @param algorithm as {@link java.security.MessageDigest} names it
 */
public record Digest(String header, String algorithm, String hex) {
  public static final String SHA_256 = "SHA-256";
}
