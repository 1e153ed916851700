package dev.berth.cli.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
  @ParameterizedTest
  @CsvSource({
    "http://shop_berth_1:9080/a_b, shop_berth_1, 9080",
    "http://_a.b_, _a.b_, 80",
    "http://[::1]:81, [::1], 81"
  })
  void hostAndPortAreFound(URI url, String host, int port) {
    Endpoint endpoint = new Endpoint(url, Map.of(), null);
    assertThat(Endpoint.hasUsableAuthority(url)).isTrue();
    assertThat(endpoint.host()).isEqualTo(host);
    assertThat(endpoint.port()).isEqualTo(port);
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://me@a_b", "http://a_b:70000", "http://a_b:x", "http:///a"})
  void anUnderscoreExcusesNoOtherFault(URI url) {
    assertThat(Endpoint.hasUsableAuthority(url)).isFalse();
  }
}
