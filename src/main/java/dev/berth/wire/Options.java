package dev.berth.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The options given for one load. Immutable; a bad one is a {@code BAD_REQUEST} that names it. */
public final class Options {
  public static final Options NONE = new Options(new EnumMap<>(LoadOption.class));

  private static final long LONGEST_WAIT_SECONDS = Duration.ofDays(1).toSeconds();
  private static final Map<String, LoadOption> BY_NAME = new HashMap<>();

  static {
    for (LoadOption option : LoadOption.values()) {
      BY_NAME.put(option.toString(), option);
    }
  }

  private final EnumMap<LoadOption, List<String>> values;

  private Options(EnumMap<LoadOption, List<String>> values) {
    this.values = values;
  }

  /** Reads a URL's query, still percent-encoded. A switch without a value is on. */
  public static Options parse(String query) {
    Options options = NONE;
    for (String pair : query.split("&", -1)) {
      options = options.withPair(pair);
    }
    return options;
  }

  /** These options and one more from a query. An empty pair adds nothing. */
  Options withPair(String pair) {
    if (pair.isEmpty()) {
      return this;
    }
    String[] parts = pair.split("=", 2);
    LoadOption option = named(decode(parts[0]));
    boolean bareSwitch = parts.length == 1 && option.standsAlone();
    return with(option, bareSwitch ? "true" : parts.length == 1 ? "" : decode(parts[1]));
  }

  /** These options, except where the others give one. */
  public Options overriddenBy(Options others) {
    EnumMap<LoadOption, List<String>> merged = new EnumMap<>(values);
    merged.putAll(others.values);
    return new Options(merged);
  }

  /** These options with a file's name, unless they give one or it has none. */
  public Options orFileName(@Nullable String name) {
    return name == null || has(LoadOption.FILE_NAME) ? this : with(LoadOption.FILE_NAME, name);
  }

  /** These options and one more value. */
  public Options with(LoadOption option, String value) {
    List<String> choices = option.choices();
    String given = choices.isEmpty() ? value : value.toLowerCase(Locale.ROOT);
    if (!choices.isEmpty() && !choices.contains(given)) {
      throw invalid(option, value, "one of " + String.join(", ", choices));
    }
    if (has(option) && option.form() != LoadOption.Form.MANY) {
      throw new Refusal(
          Code.BAD_REQUEST, "The option " + option + " is given twice. Give it once.");
    }
    List<String> all = new ArrayList<>(all(option));
    all.add(given);
    EnumMap<LoadOption, List<String>> more = new EnumMap<>(values);
    more.put(option, List.copyOf(all));
    return new Options(more);
  }

  public Options without(LoadOption... options) {
    EnumMap<LoadOption, List<String>> fewer = new EnumMap<>(values);
    fewer.keySet().removeAll(List.of(options));
    return new Options(fewer);
  }

  public boolean has(LoadOption option) {
    return values.containsKey(option);
  }

  /** Every value of a repeatable option, as given. */
  public List<String> all(LoadOption option) {
    return values.getOrDefault(option, List.of());
  }

  /** Every value of a repeatable option, split at commas and stripped. */
  public List<String> list(LoadOption option) {
    return all(option).stream()
        .flatMap(value -> Arrays.stream(value.split(",", -1)))
        .map(String::strip)
        .toList();
  }

  public Optional<String> text(LoadOption option) {
    return has(option) ? Optional.of(all(option).get(0)) : Optional.empty();
  }

  public boolean flag(LoadOption option, boolean otherwise) {
    return text(option).map("true"::equals).orElse(otherwise);
  }

  /** A whole number, zero or more. */
  public OptionalLong count(LoadOption option) {
    String text = text(option).orElse(null);
    if (text == null) {
      return OptionalLong.empty();
    }
    if (!text.matches("[0-9]{1,15}")) {
      throw invalid(option, text, "a whole number, 0 or more");
    }
    return OptionalLong.of(Long.parseLong(text));
  }

  public Mode mode() {
    return Mode.valueOf(text(LoadOption.MODE).orElse("append").toUpperCase(Locale.ROOT));
  }

  public boolean dryRun() {
    return flag(LoadOption.DRY_RUN, false);
  }

  /** How long to queue for a busy table. */
  public Duration lockWait() {
    return Duration.ofSeconds(
        Math.min(LONGEST_WAIT_SECONDS, count(LoadOption.LOCK_WAIT).orElse(0)));
  }

  /** The refusal of an option's value; {@code expected} completes "It must be …". */
  public static Refusal invalid(LoadOption option, String value, String expected) {
    return invalid(option.toString(), value, expected);
  }

  /** The same for an option of any request. */
  public static Refusal invalid(String name, String value, String expected) {
    return new Refusal(
        Code.BAD_REQUEST,
        "The option " + name + " is '" + value + "'. It must be " + expected + ".");
  }

  /** The refusal of an option that a request does not have. */
  public static Refusal unknown(String name, List<?> known) {
    return new Refusal(
        Code.BAD_REQUEST, "There is no option '" + name + "'. The options are " + known + ".");
  }

  /** The query for {@link #parse}, the same in whatever order the options were given. */
  public String toQuery() {
    StringJoiner query = new StringJoiner("&");
    for (Map.Entry<LoadOption, List<String>> entry : values.entrySet()) {
      for (String value : entry.getValue()) {
        query.add(entry.getKey() + "=" + URLEncoder.encode(value, UTF_8));
      }
    }
    return query.toString();
  }

  private static LoadOption named(String name) {
    LoadOption option = BY_NAME.get(name);
    if (option == null) {
      throw unknown(name, List.of(LoadOption.values()));
    }
    return option;
  }

  static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          Code.BAD_REQUEST, "The query holds '" + text + "'. Write a percent sign as %25.", e);
    }
  }
}
