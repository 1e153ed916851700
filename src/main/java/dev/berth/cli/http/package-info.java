/**
 * One HTTP/1.1 exchange on one connection, listening while it sends.
 *
 * <p>Neither of the JDK's clients will do, as measured on Java 17 and two cores:
 *
 * <ul>
 *   <li>{@code HttpClient} starts too slowly. A program that only posts 100 rows, with a class
 *       archive, takes 760 ms with it, 159 ms with {@code HttpURLConnection} and 151 ms with this
 *       package. A JVM that prints one line takes 42 ms, and {@code berth load} may take ten times
 *       that.
 *   <li>{@code HttpURLConnection} writes the whole body before it reads, so a bad value on line 2
 *       is reported only after the last byte. If the server answers and stops reading, the refusal
 *       is lost and looks like a broken connection. It also drops the body of a 401 to a streamed
 *       request.
 *   <li>{@code Expect: 100-continue} helps neither, since Liberty agrees to the body before Berth
 *       sees the request.
 * </ul>
 */
package dev.berth.cli.http;
