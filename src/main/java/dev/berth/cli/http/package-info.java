/**
 * One HTTP/1.1 exchange on one connection, listening while it sends.
 *
 * <p>Neither of the JDK's clients does that. Both report a refusal only once the whole file is
 * sent, and lose it if the server stops reading, so a bad value on line 2 would look like a broken
 * connection. {@code HttpURLConnection} also drops the body of a 401 to a streamed request, and
 * {@code HttpClient} takes longer to start than a small load takes to run.
 */
package dev.berth.cli.http;
