package dev.berth.api;

import dev.berth.wire.Options;
import dev.berth.wire.Status;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the two load endpoints read from a request on the container's thread, and how they answer.
 */
record LoadCall(
    Caller caller,
    String query,
    long length,
    LoadHeaders headers,
    InputStream body,
    String loadsPath) {

  static LoadCall of(HttpServletRequest http) throws IOException {
    Caller caller = Caller.of(http);
    long length = http.getContentLengthLong();
    return new LoadCall(
        caller,
        // The raw query: asking for parameters would read a body of curl's form type as a form.
        Objects.requireNonNullElse(http.getQueryString(), ""),
        length,
        LoadHeaders.read(name -> joined(http, name), length),
        http.getInputStream(),
        http.getContextPath() + "/v1/loads/");
  }

  /** Reads a form up to its first file. Null if the body is no form. */
  @Nullable FormFiles openForm() {
    String type = headers.formType();
    return type == null ? null : FormFiles.open(type, body);
  }

  /** The length, less what a form may have around a file. */
  long leastLength() {
    return headers.formType() == null ? length : length - MultipartReader.MOST_AROUND_A_PART;
  }

  /** A dry run keeps no record at which a 202 could point. */
  boolean runsInBackground(Options options) {
    return headers.respondAsync() && !options.dryRun();
  }

  /** The answer to a request for the background, which may repeat one that has finished. */
  Response accepted(Object answer, String id, Status status) {
    return Replies.json(status.finished() ? Response.Status.OK : Response.Status.ACCEPTED, answer)
        .header("Location", loadsPath + id)
        .header("Preference-Applied", "respond-async")
        .build();
  }

  private static @Nullable String joined(HttpServletRequest http, String header) {
    List<String> values = Collections.list(http.getHeaders(header));
    return values.isEmpty() ? null : String.join(",", values);
  }
}
