package dev.berth.input.value;

import dev.berth.input.value.OtherConverter.Misfit;

/** Copies PostgreSQL's text of an array, range or composite, with each part of it converted. */
final class Literal {
  /** Room for parts to grow in, as 1e9 does, that is still a small multiple of the row. */
  private static final int GROWTH = 3;

  private static final int SLACK = 1 << 20;

  private final String text;
  private final Fault malformed;
  private final StringBuilder copy = new StringBuilder();
  private int at;

  Literal(String text, Fault malformed) {
    this.text = text;
    this.malformed = malformed;
  }

  /** Skips spaces, then copies the next character if it is one of these. */
  boolean take(String characters) {
    skipSpaces();
    boolean found = at < text.length() && characters.indexOf(text.charAt(at)) >= 0;
    if (found) {
      copy.append(text.charAt(at++));
    }
    return found;
  }

  void require(String characters) throws Misfit {
    Misfit.unless(take(characters), malformed);
  }

  boolean takeWord(String word) {
    skipSpaces();
    boolean found = text.regionMatches(true, at, word, 0, word.length());
    if (found) {
      copy.append(word);
      at += word.length();
    }
    return found;
  }

  boolean isAtEnd() {
    skipSpaces();
    return at == text.length();
  }

  /** Copies a bound or field, which keeps its spaces and is null if nothing is written. */
  void field(ElementReader part, String ends) throws Misfit {
    int start = at;
    StringBuilder value = new StringBuilder();
    boolean quoted = false;
    while (quoted || ends.indexOf(peek()) < 0) {
      char c = next();
      if (c == '\\' || (c == '"' && quoted && peek() == '"')) {
        value.append(next());
      } else if (c == '"') {
        quoted = !quoted;
      } else {
        value.append(c);
      }
    }
    if (at > start) {
      append(part.quoted(value.toString()));
    }
  }

  /** Copies an array's element, which unless quoted loses its last spaces and may be NULL. */
  void element(ElementReader part, String ends) throws Misfit {
    boolean quoted = peek() == '"';
    boolean escaped = false;
    at += quoted ? 1 : 0;
    StringBuilder value = new StringBuilder();
    int length = 0;
    while (peek() != '"' && (quoted || ends.indexOf(peek()) < 0)) {
      char c = next();
      escaped |= c == '\\';
      value.append(c == '\\' ? next() : c);
      length = quoted || !isSpace(c) ? value.length() : length;
    }
    at += quoted ? 1 : 0;
    Misfit.unless(quoted || length > 0, malformed);
    String given = value.substring(0, length);
    append(!quoted && !escaped && given.equalsIgnoreCase("null") ? given : part.quoted(given));
  }

  static void checkGrowth(CharSequence copy, int original) throws Misfit {
    Misfit.unless(copy.length() <= (long) GROWTH * original + SLACK, Fault.TOO_LONG);
  }

  /** The copy, once all of the text has been read. */
  String finish() throws Misfit {
    Misfit.unless(isAtEnd(), malformed);
    return copy.toString();
  }

  private void append(String converted) throws Misfit {
    checkGrowth(copy.append(converted), text.length());
  }

  private char peek() throws Misfit {
    Misfit.unless(at < text.length(), malformed);
    return text.charAt(at);
  }

  private char next() throws Misfit {
    char c = peek();
    at++;
    return c;
  }

  private void skipSpaces() {
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
  }

  private static boolean isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }
}
