package dev.berth.input.xlsx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a cell's number format says that its number means. Excel has no other record of it.
 *
 * @param mask of a code, its zeros and what lies between them, such as {@code 00000-0000}
 */
record Style(Meaning meaning, String mask) {
  enum Meaning {
    NUMBER,
    PERCENT,
    CODE,
    DATE,
    TIME,
    DATE_AND_TIME,
    DURATION
  }

  static final Style GENERAL = new Style(Meaning.NUMBER, "");

  /** The length of Excel's longest number format. */
  private static final int LONGEST_CODE = 255;

  private static final Pattern CODE = Pattern.compile("(0[0 -]*0)(;.*)?");
  private static final Pattern ELAPSED = Pattern.compile("\\[(h+|m+|s+)]");

  /** Text, padding, colours, conditions and locales. */
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|(?!" + ELAPSED + ")\\[[^]]*]|general");

  /** The style of each of a workbook's cell formats, by their number. */
  static List<Style> readAll(Xml xml) {
    Map<String, Style> byId = new HashMap<>();
    List<String> ids = new ArrayList<>();
    xml.root();
    while (xml.nextChild(1)) {
      if (xml.name().equals("numFmts")) {
        while (xml.nextChild(2, "numFmt")) {
          byId.put(xml.attribute("numFmtId"), ofCode(xml.attribute("formatCode")));
        }
      } else if (xml.name().equals("cellXfs")) {
        while (xml.nextChild(2, "xf")) {
          ids.add(xml.attribute("numFmtId"));
        }
      }
    }
    xml.finish();
    return ids.stream().map(id -> byId.computeIfAbsent(id, Style::builtIn)).toList();
  }

  /** The formats of ECMA-376, part 1, 18.8.30, with those for Asian languages. */
  private static Style builtIn(String id) {
    return of(
        switch (id) {
          case "9", "10", "67", "68" -> Meaning.PERCENT;
          case "14", "15", "16", "17", "71", "72", "73", "74", "81" -> Meaning.DATE;
          case "27", "28", "29", "30", "31", "34", "35", "36" -> Meaning.DATE;
          case "50", "51", "52", "53", "54", "55", "56", "57", "58" -> Meaning.DATE;
          case "18", "19", "20", "21", "32", "33", "45", "47" -> Meaning.TIME;
          case "75", "76", "78", "80" -> Meaning.TIME;
          case "22", "77" -> Meaning.DATE_AND_TIME;
          case "46", "79" -> Meaning.DURATION;
          default -> Meaning.NUMBER;
        });
  }

  private static Style ofCode(String code) {
    if (code.length() > LONGEST_CODE) {
      return GENERAL;
    }
    Matcher zeros = CODE.matcher(code.replaceAll("\\\\([ -])|\"([ -]+)\"", "$1$2"));
    if (zeros.matches()) {
      return new Style(Meaning.CODE, zeros.group(1));
    }
    String symbols = DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
    // The first section is that for positive numbers.
    return of(meaningOf(symbols.split(";", 2)[0]));
  }

  private static Meaning meaningOf(String symbols) {
    if (ELAPSED.matcher(symbols).find()) {
      return Meaning.DURATION;
    }
    // Digits outrank letters, since some programs leave the USD of 0.00 USD without quotes.
    if (hasAny(symbols.replaceAll("s[.,]0+", "s"), "0#?")) {
      return symbols.contains("%") ? Meaning.PERCENT : Meaning.NUMBER;
    }
    if (hasAny(symbols, "hs")) {
      return hasAny(symbols, "yd") ? Meaning.DATE_AND_TIME : Meaning.TIME;
    }
    // In Japanese formats, aaa is the day of the week.
    return hasAny(symbols, "ymd") || symbols.contains("aaa") ? Meaning.DATE : Meaning.NUMBER;
  }

  private static boolean hasAny(String symbols, String wanted) {
    return wanted.chars().anyMatch(symbol -> symbols.indexOf(symbol) >= 0);
  }

  private static Style of(Meaning meaning) {
    return new Style(meaning, "");
  }
}
