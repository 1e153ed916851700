package dev.berth.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Deque;

/** The lines of the row that is being read, as the file has them. */
final class RawLines {
  private final Deque<String> whole = new ArrayDeque<>();
  private ByteArrayOutputStream open = new ByteArrayOutputStream();
  private long first;

  RawLines(long first) {
    this.first = first;
  }

  long first() {
    return first;
  }

  /** The number of the last line that has ended. */
  long last() {
    return first + whole.size() - 1;
  }

  void add(byte b) {
    open.write(b);
  }

  void endLine() {
    whole.addLast(open.toString(UTF_8));
    open = new ByteArrayOutputStream(128);
  }

  void dropAbove(long line) {
    for (; first < line && !whole.isEmpty(); first++) {
      whole.removeFirst();
    }
  }

  /** The lines, without the last line break. */
  String text() {
    String text = String.join("", whole) + open.toString(UTF_8);
    int end = text.length() - (text.endsWith("\n") ? 1 : 0);
    return text.substring(0, text.startsWith("\r", end - 1) ? end - 1 : end);
  }
}
