package dev.berth.api;

import dev.berth.wire.Options;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The query string of a request that only reads. As for a load, an unknown option is refused by
 * name.
 */
final class Query {
  private final Map<String, List<String>> values;

  Query(UriInfo uri, String... known) {
    values = Map.copyOf(uri.getQueryParameters());
    for (String name : values.keySet()) {
      if (!List.of(known).contains(name)) {
        throw Options.unknown(name, List.of(known));
      }
    }
  }

  /** An empty value counts as none, as an unfilled form sends it. */
  Optional<String> text(String name) {
    return values.getOrDefault(name, List.of()).stream()
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  /** A limit above the maximum is lowered to it. */
  int limit(int otherwise, int most) {
    String text = text("limit").orElse(String.valueOf(otherwise));
    if (!text.matches("0*[1-9][0-9]{0,17}")) {
      throw Options.invalid("limit", text, "a whole number, 1 or more");
    }
    return (int) Math.min(most, Long.parseLong(text));
  }
}
