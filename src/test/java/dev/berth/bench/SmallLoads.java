package dev.berth.bench;

import static dev.berth.bench.Site.BERTH;
import static dev.berth.bench.Site.PEER;
import static dev.berth.testing.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.testing.Api;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.util.UUID;

/** A small file, which each client loads many times, against a psql process for each load. */
record SmallLoads(Site site, Sample sample, int loadsEach) {
  private static final int LOCK_WAIT_SECONDS = 60;

  SmallLoads withPsqlOnPath() {
    return new SmallLoads(
        new Site(site.database(), site.node(), site.client().asProgram("psql"), site.flush()),
        sample,
        loadsEach);
  }

  Contest byCurl() {
    return contest(1, site.curl(BERTH, sample.csv()).times(loadsEach), 2);
  }

  Contest byKeptConnections(int clients) {
    // The JDK would keep only five.
    System.setProperty("http.maxConnections", Integer.toString(clients));
    URI uri =
        site.node().api().base().resolve(Api.loads(BERTH + "?lock_wait=" + LOCK_WAIT_SECONDS));
    byte[] body = unchecked(() -> Files.readAllBytes(sample.csv()));
    Runnable client =
        () -> {
          for (int i = 0; i < loadsEach; i++) {
            unchecked(() -> post(uri, body));
          }
        };
    return contest(clients, client, Side.MANY_WARM_UPS);
  }

  private Contest contest(int clients, Runnable client, int warmUps) {
    Shape shape = sample.shape();
    Command psql = site.copy(PEER, sample.csv()).times(loadsEach);
    return site.contest(
        shape,
        (long) clients * loadsEach * sample.rows(),
        new Side(site.fresh(BERTH, shape.definition()), new Together(clients, client), warmUps),
        Side.cold(site.fresh(PEER, shape.definition()), new Together(clients, psql)));
  }

  /** The JDK's blocking client, since the newer one takes much CPU from the node beside it. */
  private static byte[] post(URI uri, byte[] body) throws IOException {
    var connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
    connection.setReadTimeout(2 * LOCK_WAIT_SECONDS * 1000);
    connection.setRequestProperty("Content-Type", "text/csv");
    connection.setRequestProperty("Accept", "*/*");
    connection.setRequestProperty("Idempotency-Key", UUID.randomUUID().toString());
    connection.setDoOutput(true);
    connection.getOutputStream().write(body);
    if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
      InputStream problem = connection.getErrorStream();
      throw new IOException(
          "A load got status %s %s"
              .formatted(
                  connection.getResponseCode(),
                  problem == null ? "" : new String(problem.readAllBytes(), UTF_8)));
    }
    // Only a connection whose answer was read to the end is used again.
    try (InputStream answer = connection.getInputStream()) {
      return answer.readAllBytes();
    }
  }
}
