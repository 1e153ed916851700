package dev.berth.api;

import dev.berth.wire.Code;
import dev.berth.wire.Ellipsis;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Options;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The one file of a form. It ends only once the rest of the form has proved sound and empty, and a
 * load commits only at the end of its file, so a fault after the file commits nothing either.
 */
final class FormFile extends InputStream {
  private static final int LONGEST_NAME = 255;

  private final Form form;
  private final Form.Part part;
  private boolean ended;

  private FormFile(Form form, Form.Part part) {
    this.form = form;
    this.part = part;
  }

  /** Reads a form up to the start of its file. */
  static FormFile open(String contentType, InputStream body) {
    try {
      Form form = new Form(contentType, body);
      Form.Part first = form.next();
      if (first == null) {
        throw refusal(
            "The form has no file, or not the boundary that its Content-Type names",
            "Send one file, as curl -F file=@FILE does.");
      }
      if (first.fileName() == null) {
        throw textField(first);
      }
      return new FormFile(form, first);
    } catch (IOException | IllegalStateException e) {
      throw Form.malformed("it was cut short or is broken before its file");
    }
  }

  @Nullable String contentType() {
    return LoadHeaders.contentType(part.contentType());
  }

  /** The options with the file's name, unless they give one. */
  Options named(Options options) {
    String name = plain(part.fileName());
    return name.isEmpty() || options.has(LoadOption.FILE_NAME)
        ? options
        : options.with(LoadOption.FILE_NAME, name);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = ended ? -1 : part.content().read(into, offset, length);
    if (count < 0 && !ended) {
      checkRest();
      ended = true;
    }
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  private void checkRest() throws IOException {
    Form.Part extra = form.next();
    if (extra != null && extra.fileName() == null) {
      throw textField(extra);
    }
    if (extra != null) {
      throw refusal(
          "The form has a second file, '" + plain(extra.fileName()) + "'",
          "Send each file in a request of its own.");
    }
  }

  private static Refusal textField(Form.Part field) {
    return refusal(
        "The form's field '" + plain(field.name()) + "' is text and not a file",
        "Options go in the query, as in /loads?mode=replace. The form holds one file, with a file"
            + " name: curl -F file=@FILE.");
  }

  private static Refusal refusal(String finding, String remedy) {
    return new Refusal(Code.BAD_REQUEST, finding + ". Nothing was loaded. " + remedy);
  }

  private static String plain(@Nullable String name) {
    return name == null
        ? ""
        : Ellipsis.inMiddle(name, LONGEST_NAME).replaceAll("\\p{Cc}", "\uFFFD");
  }
}
