package dev.berth.node;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LogTest {
  @Test
  void usersTextCannotStartALineOrSteerATerminal() {
    assertThat(Log.printable("a\nb\033[2J\u2028é 品")).isEqualTo("a\\u000ab\\u001b[2J\\u2028é 品");
  }
}
