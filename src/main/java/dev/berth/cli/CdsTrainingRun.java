package dev.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/**
 * Loads a file into a stand-in server inside this process. The launcher runs it once, to learn
 * which classes belong in the archive that makes every later start quick.
 */
public final class CdsTrainingRun {
  private static final String ANSWER =
      """
      HTTP/1.1 200 OK\r
      Transfer-Encoding: chunked\r
      \r
      %x\r
      %s\r
      0\r
      \r
      """;
  private static final String LOAD =
      """
      {"id": "1", "table": "t", "mode": "append", "status": "succeeded", "file_name": "t.csv",
       "rows_loaded": 1, "table_created": true, "columns": [{"name": "a"}], "notes": ["A note."]}
      """;

  private CdsTrainingRun() {}

  /** Takes the path of any file, which is only read. */
  public static void main(String[] args) throws IOException {
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      new Thread(() -> answer(listener)).start();
      String url = "http://localhost:" + listener.getLocalPort();
      Main.main(new String[] {"load", args[0], "--url", url, "--token=none", "--retry-timeout=1"});
    }
  }

  private static void answer(ServerSocket listener) {
    try (Socket client = listener.accept()) {
      client.getOutputStream().write(ANSWER.formatted(LOAD.length(), LOAD).getBytes(UTF_8));
      client.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
