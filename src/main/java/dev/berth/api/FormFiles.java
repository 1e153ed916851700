package dev.berth.api;

import dev.berth.load.body.BodySource;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The files of a form. A text field is refused, since its sender may take it for an option. */
final class FormFiles implements BodySource {
  private final MultipartReader form;
  private final Incoming first;
  private boolean started;

  private FormFiles(MultipartReader form, Incoming first) {
    this.form = form;
    this.first = first;
  }

  /** Reads a form up to the start of its first file. */
  static FormFiles open(String contentType, InputStream body) {
    try {
      MultipartReader form = new MultipartReader(contentType, body);
      MultipartReader.FormField first = form.next();
      if (first == null) {
        throw refusal(
            "The form has no file, or not the boundary that its Content-Type names",
            "Send a file, as curl -F file=@FILE does.");
      }
      return new FormFiles(form, asFile(first));
    } catch (IOException | IllegalStateException e) {
      throw MultipartReader.malformed("it was cut short or is broken before its file");
    }
  }

  Incoming first() {
    return first;
  }

  @Override
  public @Nullable Incoming next() throws IOException {
    if (!started) {
      started = true;
      return first;
    }
    MultipartReader.FormField part = form.next();
    return part == null ? null : asFile(part);
  }

  private static Incoming asFile(MultipartReader.FormField part) {
    String name = part.fileName();
    if (name == null) {
      throw refusal(
          "The form's field '" + BodySource.shown(part.name()) + "' is text and not a file",
          "Options go in the query, as in /loads?mode=replace. The form holds only files, each with"
              + " a file name: curl -F file=@FILE.");
    }
    return new Incoming(
        BodySource.shown(part.name()),
        name.isEmpty() ? null : BodySource.shown(name),
        LoadHeaders.contentType(part.contentType()),
        part.content());
  }

  private static Refusal refusal(String finding, String remedy) {
    return new Refusal(Code.BAD_REQUEST, finding + ". Nothing was loaded. " + remedy);
  }
}
