package dev.berth.node.settings;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigValue;
import org.eclipse.microprofile.config.spi.ConfigBuilder;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;

/**
 * Reads and checks single settings from MicroProfile Config. Names are given without their {@code
 * berth.} prefix.
 */
public final class SettingsReader {
  public static final String PREFIX = "berth.";

  private static final Duration LONGEST = Duration.ofDays(36_500);
  private static final int CONVERTER_PRIORITY = 100;

  /** The ordinal at which Liberty offers its XML's default values, with variables unexpanded. */
  private static final int LIBERTY_DEFAULTS = 1;

  private final Config config;

  /**
   * Reads the builder's sources. Expressions are off, because a secret may hold <code>${</code>: a
   * token would then read as absent, which switches the access checks off.
   */
  public SettingsReader(ConfigBuilder sources) {
    config =
        sources
            .withSources(new Overrides(Map.of(Config.PROPERTY_EXPRESSIONS_ENABLED, "false")))
            .withConverter(Duration.class, CONVERTER_PRIORITY, DurationParser::parse)
            .withConverter(ByteSize.class, CONVERTER_PRIORITY, ByteSize::parse)
            .build();
  }

  /** Reads only a map, whose keys are property names or environment names; the former win. */
  public static SettingsReader of(Map<String, String> all) {
    return new SettingsReader(
        ConfigProviderResolver.instance().getBuilder().withSources(new Overrides(all)));
  }

  public static String environmentName(String name) {
    return (PREFIX + name).toUpperCase(Locale.ROOT).replace('.', '_');
  }

  /**
   * The names that are set under a prefix, in dotted lower case and without it. The Config lists a
   * variable such as {@code _PROD_BERTH_TOKEN} with its profile, whether or not that is active.
   */
  List<String> namesUnder(String prefix) {
    Pattern under = Pattern.compile("([%.].+?\\.)?" + Pattern.quote(PREFIX + prefix) + "(.*)");
    List<String> found = new ArrayList<>();
    for (String each : config.getPropertyNames()) {
      Matcher name = under.matcher(each.toLowerCase(Locale.ROOT).replace('_', '.'));
      if (name.matches() && (name.group(1) == null || given(prefix + name.group(2)).isPresent())) {
        found.add(name.group(2));
      }
    }
    return found;
  }

  /**
   * The value exactly as given. {@link Config#getOptionalValue} would report an empty one as
   * absent. The second look-up is for a Turkish locale, in which SmallRye Config misspells the
   * names of environment variables.
   */
  public Optional<String> given(String name) {
    return Stream.of(PREFIX + name, environmentName(name))
        .map(config::getConfigValue)
        .filter(value -> value.getValue() != null && value.getSourceOrdinal() > LIBERTY_DEFAULTS)
        .map(ConfigValue::getValue)
        .findFirst();
  }

  /** Whether the active profile gives the setting another value than it would have without. */
  public boolean isChangedByProfile(String name) {
    Optional<String> plain =
        StreamSupport.stream(config.getConfigSources().spliterator(), false)
            .filter(source -> source.getOrdinal() > LIBERTY_DEFAULTS)
            .flatMap(source -> Stream.ofNullable(source.getValue(PREFIX + name)))
            .findFirst();
    return config.getOptionalValue(Config.PROFILE, String.class).isPresent()
        && !plain.equals(given(name));
  }

  /** The value exactly as given; empty where it is not set or has no characters. */
  Optional<String> raw(String name) {
    return given(name).filter(value -> !value.isEmpty());
  }

  public Optional<String> text(String name) {
    return raw(name).map(String::strip).filter(value -> !value.isEmpty());
  }

  String textOrDefault(String name) {
    return text(name).orElseGet(() -> Defaults.of(name));
  }

  /** A blank secret is refused: it is what an unset variable in a script leaves behind. */
  Optional<String> secret(String name) {
    if (given(name).filter(String::isBlank).isPresent()) {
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

  String choice(String name, List<String> choices) {
    String value = textOrDefault(name);
    if (!choices.contains(value)) {
      throw invalid(name, "one of " + String.join(", ", choices));
    }
    return value;
  }

  /** Not the built-in converter, which would read a misspelt {@code true} as false. */
  boolean flag(String name) {
    return choice(name, List.of("true", "false")).equals("true");
  }

  int number(String name, int least, int most) {
    return converted(name, Integer.class)
        .filter(value -> value >= least && value <= most)
        .orElseThrow(() -> invalid(name, "a whole number from " + least + " to " + most));
  }

  long size(String name, long most) {
    String expected = "a size such as 512KiB, 16MiB or 50GiB, from 1 to " + most + " bytes";
    return converted(name, ByteSize.class)
        .map(ByteSize::bytes)
        .filter(bytes -> bytes >= 1 && bytes <= most)
        .orElseThrow(() -> invalid(name, expected));
  }

  Duration duration(String name, Duration least) {
    Duration value =
        converted(name, Duration.class)
            .orElseThrow(() -> invalid(name, "a duration such as 500ms, 30s, 5m, 1h or 30d"));
    if (value.compareTo(least) < 0 || value.compareTo(LONGEST) > 0) {
      throw invalid(name, "from " + least.toMillis() + "ms to " + LONGEST.toDays() + "d");
    }
    return value;
  }

  /** Drivers cut a timeout to whole seconds and take 0 for no limit, so nothing else is allowed. */
  Duration wholeSeconds(String name) {
    Duration value = duration(name, Duration.ZERO);
    if (value.isZero() || value.toMillis() % 1000 != 0 || value.toDays() > 20) {
      throw invalid(name, "whole seconds, from 1s to 20d");
    }
    return value;
  }

  /** Refuses a value that is no secret; {@code expected} completes "It must be …". */
  BadSetting invalid(String name, String expected) {
    return BadSetting.of(name, "is '" + text(name).orElse("") + "'. It must be " + expected + ".");
  }

  /** The setting, or else its default, as the type; empty if the converter refuses it. */
  private <T> Optional<T> converted(String name, Class<T> type) {
    try {
      return Optional.of(config.getConverter(type).orElseThrow().convert(textOrDefault(name)));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
