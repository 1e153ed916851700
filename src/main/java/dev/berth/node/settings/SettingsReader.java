package dev.berth.node.settings;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and checks single settings. Names are given without their {@code berth.} prefix. */
public final class SettingsReader {
  static final String PREFIX = "berth.";

  private static final Pattern AMOUNT = Pattern.compile("([0-9]{1,12}) ?([A-Za-z]*)");
  private static final Duration LONGEST = Duration.ofDays(36_500);
  private static final Map<String, ChronoUnit> TIME_UNITS =
      Map.of(
          "ms", ChronoUnit.MILLIS,
          "s", ChronoUnit.SECONDS,
          "m", ChronoUnit.MINUTES,
          "h", ChronoUnit.HOURS,
          "d", ChronoUnit.DAYS);
  private static final Map<String, Integer> SIZE_SHIFTS =
      Map.of("", 0, "B", 0, "KiB", 10, "MiB", 20, "GiB", 30, "TiB", 40);

  private final Function<String, @Nullable String> values;
  private final Supplier<Iterable<String>> names;

  /**
   * Reads through the given look-ups.
   *
   * @param values a setting's raw value by its full name, with no expression expanded
   * @param names every name that is set, in either spelling
   */
  public SettingsReader(
      Function<String, @Nullable String> values, Supplier<Iterable<String>> names) {
    this.values = values;
    this.names = names;
  }

  /** Reads a map whose keys are property names or environment names; the former win. */
  public static SettingsReader of(Map<String, String> all) {
    return new SettingsReader(
        name -> all.containsKey(name) ? all.get(name) : all.get(upperSnakeCase(name)), all::keySet);
  }

  public static String environmentName(String name) {
    return upperSnakeCase(PREFIX + name);
  }

  /** The names that are set under a prefix, in dotted lower case and without it. */
  List<String> namesUnder(String prefix) {
    List<String> found = new ArrayList<>();
    for (String name : names.get()) {
      String dotted = name.toLowerCase(Locale.ROOT).replace('_', '.');
      if (dotted.startsWith(PREFIX + prefix)) {
        found.add(dotted.substring(PREFIX.length() + prefix.length()));
      }
    }
    return found;
  }

  /** The value exactly as given; empty where it is not set or has no characters. */
  Optional<String> raw(String name) {
    return Optional.ofNullable(values.apply(PREFIX + name)).filter(value -> !value.isEmpty());
  }

  Optional<String> text(String name) {
    return raw(name).map(String::strip).filter(value -> !value.isEmpty());
  }

  /** A blank secret is refused: it is what an unset variable in a script leaves behind. */
  Optional<String> secret(String name) {
    String value = values.apply(PREFIX + name);
    if (value != null && value.isBlank()) {
      throw BadSetting.of(name, "is blank. Give it a secret, or do not set it.");
    }
    return text(name);
  }

  List<String> list(String name) {
    return Arrays.stream(text(name).orElse("").split(",", -1))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  String choice(String name, String otherwise, List<String> choices) {
    String value = text(name).orElse(otherwise);
    if (!choices.contains(value)) {
      throw invalid(name, "one of " + String.join(", ", choices));
    }
    return value;
  }

  boolean flag(String name, boolean otherwise) {
    return choice(name, String.valueOf(otherwise), List.of("true", "false")).equals("true");
  }

  int number(String name, int otherwise, int least, int most) {
    String value = text(name).orElse(String.valueOf(otherwise));
    if (!value.matches("-?[0-9]{1,10}")
        || Long.parseLong(value) < least
        || Long.parseLong(value) > most) {
      throw invalid(name, "a whole number from " + least + " to " + most);
    }
    return Integer.parseInt(value);
  }

  long size(String name, String otherwise, long most) {
    Matcher amount = AMOUNT.matcher(text(name).orElse(otherwise));
    Integer shift = amount.matches() ? SIZE_SHIFTS.get(amount.group(2)) : null;
    long count = shift == null ? 0 : Long.parseLong(amount.group(1));
    if (shift == null || count == 0 || count > most >> shift) {
      throw invalid(name, "a size such as 512KiB, 16MiB or 50GiB, from 1 to " + most + " bytes");
    }
    return count << shift;
  }

  Duration duration(String name, String otherwise, Duration least) {
    Matcher amount = AMOUNT.matcher(text(name).orElse(otherwise));
    ChronoUnit unit = amount.matches() ? TIME_UNITS.get(amount.group(2)) : null;
    if (unit == null) {
      throw invalid(name, "a duration such as 500ms, 30s, 5m, 1h or 30d");
    }
    Duration value = Duration.of(Long.parseLong(amount.group(1)), unit);
    if (value.compareTo(least) < 0 || value.compareTo(LONGEST) > 0) {
      throw invalid(name, "from " + least.toMillis() + "ms to " + LONGEST.toDays() + "d");
    }
    return value;
  }

  /** Drivers cut a timeout to whole seconds and take 0 for no limit, so nothing else is allowed. */
  Duration wholeSeconds(String name, String otherwise) {
    Duration value = duration(name, otherwise, Duration.ZERO);
    if (value.isZero() || value.toMillis() % 1000 != 0 || value.toDays() > 20) {
      throw invalid(name, "whole seconds, from 1s to 20d");
    }
    return value;
  }

  /** Refuses a value that is no secret; {@code expected} completes "It must be …". */
  BadSetting invalid(String name, String expected) {
    return BadSetting.of(name, "is '" + text(name).orElse("") + "'. It must be " + expected + ".");
  }

  private static String upperSnakeCase(String name) {
    return name.toUpperCase(Locale.ROOT).replace('.', '_');
  }
}
