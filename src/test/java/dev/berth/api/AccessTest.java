package dev.berth.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.wire.Refusal;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTest {
  private final Access access = new Access(List.of(), () -> "public");

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, localhost:9080,",
    "0:0:0:0:0:0:0:1, [::1]:9080, http://[::1]:9080",
    "127.0.0.1, 127.0.0.1,"
  })
  void thisMachineGetsIn(String peer, String host, String origin) {
    assertThat(access.byAddress(peer, host, origin).sender().mayAlter()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "192.0.2.7, localhost:9080,",
    "127.0.0.1, localhost.pages.example,",
    "127.0.0.1, 127.0.0.1.pages.example:9080,",
    "127.0.0.1, localhost:9080, http://localhost:3000",
    "127.0.0.1, localhost:9080, null"
  })
  void otherPeersAndPagesDoNot(String peer, String host, String origin) {
    assertThatThrownBy(() -> access.byAddress(peer, host, origin))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("berth.token");
  }
}
