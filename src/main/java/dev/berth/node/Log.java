package dev.berth.node;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A log whose every message is one line of plain text, whatever users put into their names. */
public final class Log {
  /** Liberty's AUDIT, the least level that its console shows without its own chatter. */
  private static final Level NOTICE = Level.parse("850");

  /**
   * At exit the JDK strips named loggers of their handlers, while the stop sequence is still
   * logging.
   */
  private static final Logger OUTPUT = Logger.getAnonymousLogger();

  static {
    OUTPUT.setUseParentHandlers(false);
    List.of(Logger.getLogger("").getHandlers()).forEach(OUTPUT::addHandler);
  }

  private final String source;

  private Log(String source) {
    this.source = source;
  }

  public static Log of(Class<?> source) {
    return new Log(source.getName());
  }

  public void info(String message) {
    write(NOTICE, message, null);
  }

  public void warn(String message) {
    write(Level.WARNING, message, null);
  }

  public void error(String message, Throwable cause) {
    write(Level.SEVERE, message, cause);
  }

  private void write(Level level, String message, @Nullable Throwable cause) {
    LogRecord entry = new LogRecord(level, printable(message));
    entry.setLoggerName(source);
    entry.setSourceClassName(source);
    entry.setThrown(cause);
    OUTPUT.log(entry);
  }

  /** The text with line breaks, escapes and other invisible characters written out. */
  public static String printable(String text) {
    StringBuilder line = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (Character.getType(c)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            line.append(String.format("\\u%04x", (int) c));
        default -> line.append(c);
      }
    }
    return line.toString();
  }
}
