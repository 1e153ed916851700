package dev.berth.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.berth.node.settings.BadSetting;
import dev.berth.node.settings.HttpSettings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A certificate chain and its key: read from PEM, and written as the key store Liberty needs. */
final class PemIdentity {
  private static final String CERT = "tls.cert";
  private static final String KEY = "tls.key";
  private static final Map<String, String> SIGNATURES =
      Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

  private final List<Certificate> chain;
  private final PrivateKey key;

  private PemIdentity(List<Certificate> chain, PrivateKey key) {
    this.chain = chain;
    this.key = key;
  }

  /** Throws a {@link BadSetting} unless the files hold a chain and its first certificate's key. */
  static PemIdentity read(HttpSettings.Tls files) {
    List<Certificate> chain = chain(files.cert());
    return new PemIdentity(chain, key(files.key(), chain.get(0).getPublicKey()));
  }

  /** Writes a new PKCS #12 file that only its owner can read. */
  void write(Path file, String password) throws IOException {
    Files.createDirectories(file.getParent());
    Files.createFile(
        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try (OutputStream out = Files.newOutputStream(file)) {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      store.setKeyEntry("berth", key, password.toCharArray(), chain.toArray(Certificate[]::new));
      store.store(out, password.toCharArray());
    } catch (GeneralSecurityException e) {
      throw BadSetting.of(
          CERT, "is not a chain. Put the server's certificate first, then each one's issuer.");
    }
  }

  private static List<Certificate> chain(Path file) {
    List<Certificate> chain = new ArrayList<>();
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (byte[] block : blocks(text(CERT, file), "CERTIFICATE")) {
        chain.add(factory.generateCertificate(new ByteArrayInputStream(block)));
      }
    } catch (CertificateException | IllegalArgumentException e) {
      throw bad(CERT, file, "holds a damaged certificate.");
    }
    if (chain.isEmpty()) {
      throw bad(CERT, file, "holds no PEM certificate (BEGIN CERTIFICATE).");
    }
    if (!SIGNATURES.containsKey(chain.get(0).getPublicKey().getAlgorithm())) {
      throw bad(CERT, file, "certifies a key that is neither RSA nor EC.");
    }
    return chain;
  }

  private static PrivateKey key(Path file, PublicKey certified) {
    String text = text(KEY, file);
    if (!text.contains("BEGIN PRIVATE KEY")) {
      throw bad(
          KEY,
          file,
          "holds no unencrypted PKCS #8 key (BEGIN PRIVATE KEY). Convert another form with:"
              + " openssl pkcs8 -topk8 -nocrypt -in OLD.pem -out NEW.pem");
    }
    try {
      for (byte[] block : blocks(text, "PRIVATE KEY")) {
        PrivateKey key =
            KeyFactory.getInstance(certified.getAlgorithm())
                .generatePrivate(new PKCS8EncodedKeySpec(block));
        if (belongTogether(key, certified)) {
          return key;
        }
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      // A damaged key, or one of another algorithm or size, is not the certificate's either.
    }
    throw bad(KEY, file, "does not hold the key of the first certificate in berth.tls.cert.");
  }

  private static boolean belongTogether(PrivateKey key, PublicKey certified)
      throws GeneralSecurityException {
    Signature signature = Signature.getInstance(SIGNATURES.get(certified.getAlgorithm()));
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certified);
    return signature.verify(signed);
  }

  /** Only the blocks of one label, so that the chain and the key may share a file. */
  private static List<byte[]> blocks(String pem, String label) {
    return Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
        .matcher(pem)
        .results()
        .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
        .toList();
  }

  private static String text(String setting, Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException e) {
      throw bad(setting, file, Files.exists(file) ? "this user cannot read." : "does not exist.");
    }
  }

  private static BadSetting bad(String setting, Path file, String complaint) {
    return BadSetting.of(setting, "is " + file + ", which " + complaint);
  }
}
