package dev.berth.wire;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The options in a load's record, which a later version of Berth may have written.
 *
 * @param mode the mode's name, whether or not this version has that mode
 * @param known the options that this version reads
 * @param unknown the others, as {@code name=value}. A load with any can be shown, but not run
 */
public record StoredOptions(String mode, Options known, List<String> unknown) {
  private static final String MODE = LoadOption.MODE + "=";

  public static StoredOptions of(Options options) {
    return new StoredOptions(options.mode().toString(), options, List.of());
  }

  /** Reads what any version's {@link Options#toQuery} wrote. Never refuses. */
  public static StoredOptions read(String query) {
    try {
      return of(Options.parse(query));
    } catch (Refusal refusal) {
      return readEach(query);
    }
  }

  public String toQuery() {
    return Stream.concat(Stream.of(known.toQuery()), unknown.stream())
        .filter(part -> !part.isEmpty())
        .collect(joining("&"));
  }

  private static StoredOptions readEach(String query) {
    String mode = Mode.APPEND.toString();
    Options known = Options.NONE;
    List<String> unknown = new ArrayList<>();
    for (String pair : query.split("&", -1)) {
      if (pair.startsWith(MODE)) {
        mode = pair.substring(MODE.length());
      }
      try {
        known = Options.parse(known.toQuery() + "&" + pair);
      } catch (Refusal refusal) {
        unknown.add(pair);
      }
    }
    return new StoredOptions(mode, known, List.copyOf(unknown));
  }
}
