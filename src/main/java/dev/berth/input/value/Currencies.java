package dev.berth.input.value;

import java.util.Currency;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to write a currency beside an amount. */
final class Currencies {
  /** Such as €, or US$ with its country. */
  private static final Pattern SYMBOL = Pattern.compile("[A-Z]{0,3}\\p{Sc}|[円元원]");

  private static final Set<String> ABBREVIATIONS =
      Set.of(
          "kr", "kr.", "Kr", "Kr.", "zł", "Kč", "Ft", "lei", "Fr.", "лв.", "руб.", "грн", "Rs",
          "Rs.", "Rp", "RM", "TL");

  /** The ISO 4217 codes that some country uses. */
  private static final Set<String> CODES =
      Stream.of(Locale.getISOCountries())
          .map(country -> Currency.getInstance(new Locale.Builder().setRegion(country).build()))
          .filter(Objects::nonNull)
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toUnmodifiableSet());

  /** Those that more often mean something else beside a number, as in TOP 10 or PHP 8.1. */
  private static final Set<String> WORDS =
      Set.of(
          "ALL", "AMD", "BOB", "CUP", "GEL", "MAD", "PEN", "PHP", "SOS", "TOP", "TRY", "Ft", "RM",
          "TL");

  private Currencies() {}

  static boolean isSymbol(String text) {
    return SYMBOL.matcher(text).matches();
  }

  static boolean isCurrency(String text) {
    return CODES.contains(text) || ABBREVIATIONS.contains(text) || isSymbol(text);
  }

  static boolean isAlsoAWord(String text) {
    return WORDS.contains(text);
  }
}
