package dev.berth.cli.http;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.Map;
import java.util.TreeMap;

/** An answer. Reading a body that was cut short throws, so a part never passes for the whole. */
public record Response(int status, Map<String, String> headers, InputStream body) {
  private static final int LONGEST_LINE = 64 * 1024;

  /** The header's value, or the empty string. */
  public String header(String name) {
    return headers.getOrDefault(name, "");
  }

  static Response read(InputStream in) throws IOException {
    int status;
    Map<String, String> headers;
    do {
      String line = readLine(in);
      if (!line.matches("HTTP/1\\.[01] [0-9]{3}.*")) {
        throw new ProtocolException("the answer is not HTTP");
      }
      status = Integer.parseInt(line, 9, 12, 10);
      headers = readHeaders(in);
    } while (status < 200);
    return new Response(status, headers, body(in, headers));
  }

  private static Map<String, String> readHeaders(InputStream in) throws IOException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line = readLine(in); !line.isEmpty(); line = readLine(in)) {
      String[] field = line.split(":", 2);
      headers.put(field[0], field.length == 2 ? field[1].strip() : "");
    }
    return headers;
  }

  private static InputStream body(InputStream in, Map<String, String> headers) throws IOException {
    if ("chunked".equalsIgnoreCase(headers.get("Transfer-Encoding"))) {
      return FramedBody.chunked(in);
    }
    String length = headers.get("Content-Length");
    return length == null ? in : FramedBody.ofLength(in, length);
  }

  static String readLine(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("the server closed it");
      }
      if (line.append((char) next).length() > LONGEST_LINE) {
        throw new ProtocolException("the answer is not HTTP");
      }
    }
    return line.toString().strip();
  }
}
