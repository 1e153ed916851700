package dev.berth.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class IdempotencyKeyTest {
  @Test
  void quotesAreNoPartOfAKeyAndTheGivenSpellingIsLookedForFirst() {
    assertThat(IdempotencyKey.read("\"a\\\"b\"", null))
        .isEqualTo(new IdempotencyKey("a\"b", List.of("\"a\\\"b\"", "a\"b")));
    assertThat(IdempotencyKey.read("k1", null).spellings()).containsExactly("k1", "\"k1\"");
    assertThat(IdempotencyKey.read("\"a\"-\"b\"", null).key()).isEqualTo("\"a\"-\"b\"");
  }

  @Test
  void aliasesArriveAsTheyWereListed() {
    List<String> aliases = List.of("a, b", "\"c\\", "d");
    assertThat(IdempotencyKey.read("k", IdempotencyKey.list(aliases)).spellings())
        .endsWith(aliases.toArray(String[]::new));
  }

  @Test
  void emptyKeysAndBadListsAreRefused() {
    assertThatThrownBy(() -> IdempotencyKey.read("\"\"", null)).hasMessageContaining("empty");
    for (String list : List.of("a", "\"a\" b", IdempotencyKey.list(Collections.nCopies(17, "a")))) {
      assertThatThrownBy(() -> IdempotencyKey.read("k", list))
          .hasMessageContaining("double quotes");
    }
  }
}
