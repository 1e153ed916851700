package dev.berth.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.node.settings.BadSetting;
import dev.berth.node.settings.Settings;
import dev.berth.node.settings.SettingsReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PemIdentityTest {
  private static Certificates pem;

  @TempDir Path directory;

  @BeforeAll
  static void makeFiles() {
    pem =
        new Certificates()
            .selfSigned("rsa", Certificates.RSA)
            .selfSigned("other", Certificates.EC)
            .selfSigned("edwards", "ed25519")
            .issued("ec", Certificates.EC, "rsa")
            .joined("all.pem", "ec.key", "ec.crt", "rsa.crt")
            .joined("unrelated.crt", "ec.crt", "other.crt")
            .openssl("pkey -in rsa.key -traditional -out traditional.key")
            .openssl("pkcs8 -topk8 -in ec.key -passout pass:throwaway -out encrypted.key");
  }

  @ParameterizedTest
  @CsvSource({"rsa.crt, rsa.key, 1", "ec.crt, ec.key, 1", "all.pem, all.pem, 2"})
  void theStoreHoldsTheKeyAndTheWholeChain(String cert, String key, int length) throws Exception {
    KeyStore store = KeyStore.getInstance(write(cert, key).toFile(), "password".toCharArray());

    assertThat(store.isKeyEntry("berth")).isTrue();
    assertThat(store.getCertificateChain("berth")).hasSize(length);
  }

  @ParameterizedTest
  @CsvSource({
    "absent.crt,    ec.key,          berth.tls.cert, does not exist",
    ".,             ec.key,          berth.tls.cert, cannot read",
    "ec.key,        ec.key,          berth.tls.cert, no PEM certificate",
    "edwards.crt,   edwards.key,     berth.tls.cert, neither RSA nor EC",
    "unrelated.crt, ec.key,          berth.tls.cert, not a chain",
    "ec.crt,        absent.key,      berth.tls.key,  does not exist",
    "ec.crt,        other.key,       berth.tls.key,  does not hold the key",
    "ec.crt,        rsa.key,         berth.tls.key,  does not hold the key",
    "rsa.crt,       traditional.key, berth.tls.key,  openssl pkcs8 -topk8 -nocrypt",
    "ec.crt,        encrypted.key,   berth.tls.key,  openssl pkcs8 -topk8 -nocrypt"
  })
  void aBadFileIsNamedByItsSetting(String cert, String key, String setting, String complaint) {
    assertThatThrownBy(() -> write(cert, key))
        .isInstanceOf(BadSetting.class)
        .hasMessageStartingWith(setting)
        .hasMessageContaining(complaint);
  }

  @Test
  void halfOfTheSettingsOrBlankOnesDoNotMeanPlainHttp() {
    assertThatThrownBy(() -> read(Map.of("BERTH_TLS_CERT", "a.crt")))
        .hasMessageStartingWith("berth.tls.key");
    assertThatThrownBy(() -> read(Map.of("BERTH_TLS_KEY", "a.key")))
        .hasMessageStartingWith("berth.tls.cert");
    assertThatThrownBy(() -> read(Map.of("BERTH_TLS_CERT", "", "BERTH_TLS_KEY", "")))
        .hasMessageContaining("is blank");
  }

  @Test
  void aKeyGivenInPlaceOfItsPathIsNotRepeated() throws IOException {
    String key = Files.readString(Path.of(pem.path("ec.key")));

    assertThatThrownBy(() -> read(Map.of("BERTH_TLS_CERT", "a.crt", "BERTH_TLS_KEY", key)))
        .hasMessage(
            "berth.tls.key (BERTH_TLS_KEY) must be the path of a PEM file, not its content.");
  }

  private Path write(String cert, String key) throws IOException {
    Settings settings =
        read(Map.of("BERTH_TLS_CERT", pem.path(cert), "BERTH_TLS_KEY", pem.path(key)));
    Path store = directory.resolve("tls.p12");
    PemIdentity.read(settings.http().tls().orElseThrow()).write(store, "password");
    return store;
  }

  private static Settings read(Map<String, String> given) {
    return Settings.read(SettingsReader.of(given));
  }
}
