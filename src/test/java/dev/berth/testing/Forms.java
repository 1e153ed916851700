package dev.berth.testing;

/** Bodies of the type {@code multipart/form-data}, as curl writes them. */
public final class Forms {
  private Forms() {}

  public static String type(String boundary) {
    return "multipart/form-data; boundary=" + boundary;
  }

  public static String of(String boundary, String... parts) {
    StringBuilder form = new StringBuilder();
    for (String part : parts) {
      form.append("--").append(boundary).append("\r\n").append(part).append("\r\n");
    }
    return form + "--" + boundary + "--\r\n";
  }

  public static String file(String name, String type, String content) {
    return "Content-Disposition: form-data; name=\"file\"; filename=\"%s\"\r\nContent-Type: %s\r\n\r\n%s"
        .formatted(name, type, content);
  }

  /** A batch's file for a table. */
  public static String part(String table, String name, String content) {
    return file(name, "text/csv", content).replaceFirst("name=\"file\"", "name=\"" + table + "\"");
  }

  public static String text(String name, String value) {
    return "Content-Disposition: form-data; name=\"%s\"\r\n\r\n%s".formatted(name, value);
  }
}
