package dev.berth.cli;

import dev.berth.wire.Json;
import java.io.PrintWriter;
import java.util.HexFormat;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Results go to standard output and everything else to standard error, where a terminal also gets
 * one status line that is redrawn in place. No text passes with its control characters.
 */
final class Terminal {
  private static final long REDRAW_MILLIS = 100;
  private static final String ERASE_LINE = "\r\033[K";
  // A line that wrapped could not be erased, so the terminal is told to clip it.
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean interactive;
  private @Nullable Timer redraws;
  private String drawn = "";
  private volatile Supplier<List<String>> partingWords = List::of;

  Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
    this.out = out;
    this.err = err;
    this.interactive = interactive;
  }

  /** The text with controls and direction overrides spelt as JSON spells them. */
  static String printable(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> safe.append("\\n");
        case '\r' -> safe.append("\\r");
        case '\t' -> safe.append("\\t");
        default -> {
          if (Character.isISOControl(c) || altersLayout(c)) {
            safe.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            safe.append(c);
          }
        }
      }
    }
    return safe.toString();
  }

  private static boolean altersLayout(char c) {
    return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  }

  boolean interactive() {
    return interactive;
  }

  synchronized void print(String line) {
    clearStatus();
    out.println(printable(line));
  }

  void printJson(Object value) {
    print(Json.text(value));
  }

  synchronized void warn(String line) {
    clearStatus();
    err.println(printable(line));
  }

  /** Keeps the status line showing {@code text} until the next call. A pipe gets nothing. */
  synchronized void showStatus(Supplier<String> text) {
    if (!interactive) {
      return;
    }
    stopRedrawing();
    draw(text.get());
    Timer timer = new Timer("status", true);
    redraws = timer;
    TimerTask redraw =
        new TimerTask() {
          @Override
          public void run() {
            redraw(timer, text.get());
          }
        };
    timer.schedule(redraw, REDRAW_MILLIS, REDRAW_MILLIS);
  }

  synchronized void clearStatus() {
    stopRedrawing();
    draw("");
  }

  /** What to say if a signal ends the process before the next call. */
  void ifInterrupted(Supplier<List<String>> lines) {
    partingWords = lines;
  }

  /** Called by the shutdown hook. Not synchronized: a print may be stuck on a full pipe. */
  void printInterruptMessage() {
    for (String line : partingWords.get()) {
      err.println((interactive ? ERASE_LINE : "") + printable(line));
    }
  }

  /** For text of the program's own, such as help. */
  PrintWriter out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  private synchronized void redraw(Timer source, String line) {
    if (source.equals(redraws)) {
      draw(line);
    }
  }

  private void stopRedrawing() {
    if (redraws != null) {
      redraws.cancel();
      redraws = null;
    }
  }

  private void draw(String line) {
    if (!line.equals(drawn)) {
      err.print(line.isEmpty() ? ERASE_LINE : ERASE_LINE + WRAP_OFF + printable(line) + WRAP_ON);
      err.flush();
      drawn = line;
    }
  }
}
