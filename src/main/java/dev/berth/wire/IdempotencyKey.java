package dev.berth.wire;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request's idempotency key.
 *
 * @param key the spelling that the load is stored under
 * @param spellings those under which an earlier load is looked for, in order; {@code key} is one
 */
public record IdempotencyKey(String key, List<String> spellings) {
  public static final String HEADER = "Idempotency-Key";

  /** Other keys that the same load may have been sent under, as a list of quoted strings. */
  public static final String ALIASES = "Idempotency-Aliases";

  public static final int MOST_ALIASES = 16;

  /** A string of RFC 8941. */
  private static final String STRING = "\"((?:[^\"\\\\]++|\\\\[\"\\\\])*+)\"";

  private static final Pattern QUOTED = Pattern.compile(STRING);
  private static final Pattern MEMBER = Pattern.compile("\\G *" + STRING + " *(?:,|$)");

  /** From the two headers' values. */
  public static IdempotencyKey read(String given, @Nullable String aliases) {
    Matcher quoted = QUOTED.matcher(given);
    String key = quoted.matches() ? unescape(quoted.group(1)) : given;
    if (key.isBlank()) {
      throw new Refusal(
          Code.BAD_REQUEST, "Idempotency-Key is empty. Give it a value, or leave it out.");
    }
    // Earlier versions stored a key with its quotes, and may hold a load under each spelling.
    Stream<String> own = Stream.of(given, key, quote(key));
    Stream<String> others = aliases == null ? Stream.empty() : readList(aliases).stream();
    return new IdempotencyKey(key, Stream.concat(own, others).distinct().toList());
  }

  /** The value of {@link #ALIASES}. */
  public static String list(List<String> aliases) {
    return aliases.stream().map(IdempotencyKey::quote).collect(joining(", "));
  }

  private static List<String> readList(String header) {
    List<String> aliases = new ArrayList<>();
    int end = 0;
    for (Matcher member = MEMBER.matcher(header); member.find(); end = member.end()) {
      aliases.add(unescape(member.group(1)));
    }
    if (end < header.length() || aliases.size() > MOST_ALIASES) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "%s must list at most %s keys, each in double quotes, with commas between them."
              .formatted(ALIASES, MOST_ALIASES));
    }
    return aliases;
  }

  private static String quote(String key) {
    return '"' + key.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private static String unescape(String text) {
    return text.indexOf('\\') < 0 ? text : text.replaceAll("\\\\(.)", "$1");
  }
}
