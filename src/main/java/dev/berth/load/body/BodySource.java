package dev.berth.load.body;

import dev.berth.wire.Ellipsis;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of a request, in the order in which they arrive: its body, or the parts of a form. */
public interface BodySource {
  /**
   * One file.
   *
   * @param target the table that it is for, in a batch
   * @param name null for a file that is the body itself
   */
  record Incoming(
      String target, @Nullable String name, @Nullable String contentType, InputStream content) {}

  /** The next file, once the last has been read to its end. Null when the whole body has come. */
  @Nullable Incoming next() throws IOException;

  /** A name from a request, as messages and records may show it. */
  static String shown(String name) {
    return Ellipsis.inMiddle(name, 255).replaceAll("\\p{Cc}", "\uFFFD");
  }

  /** A body that is one file. */
  static BodySource of(InputStream body) {
    Deque<Incoming> one = new ArrayDeque<>(List.of(new Incoming("", null, null, body)));
    return one::poll;
  }
}
