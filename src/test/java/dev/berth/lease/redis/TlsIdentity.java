package dev.berth.lease.redis;

import static dev.berth.testing.Programs.unchecked;

import dev.berth.testing.Programs;
import dev.berth.testing.Redis;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A throwaway certificate for {@code localhost}, and Redis servers that present it. */
final class TlsIdentity {
  private static final String STORE_PASSWORD = "throwaway";

  private final Path directory = Programs.scratch("tls");
  private final Path store = directory.resolve("identity.p12");

  TlsIdentity() {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String options = "-alias a -keyalg EC -dname CN=test -ext san=dns:localhost -storepass ";
    Programs.run(
        Stream.concat(
                Stream.of(keytool, "-genkeypair", "-keystore", store.toString()),
                Stream.of((options + STORE_PASSWORD).split(" ")))
            .toList());
  }

  /** The system properties with which a JVM trusts this certificate. */
  Map<String, String> trust() {
    return Map.of(
        "javax.net.ssl.trustStore",
        store.toString(),
        "javax.net.ssl.trustStorePassword",
        STORE_PASSWORD);
  }

  Redis startRedis(int tlsPort, String password) {
    char[] secret = STORE_PASSWORD.toCharArray();
    KeyStore keys = unchecked(() -> KeyStore.getInstance(store.toFile(), secret));
    String certificate = pem("CERTIFICATE", unchecked(() -> keys.getCertificate("a").getEncoded()));
    String key = pem("PRIVATE KEY", unchecked(() -> keys.getKey("a", secret).getEncoded()));
    return Redis.start(
        Map.of(
                "--tls-port", Integer.toString(tlsPort),
                "--tls-cert-file", certificate,
                "--tls-key-file", key,
                "--tls-auth-clients", "no",
                "--requirepass", password)
            .entrySet()
            .stream()
            .flatMap(option -> Stream.of(option.getKey(), option.getValue()))
            .toArray(String[]::new));
  }

  private String pem(String label, byte[] content) {
    List<String> lines =
        List.of(
            "-----BEGIN " + label + "-----",
            Base64.getMimeEncoder().encodeToString(content),
            "-----END " + label + "-----");
    return unchecked(() -> Files.write(directory.resolve(label + ".pem"), lines)).toString();
  }
}
