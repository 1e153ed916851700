package dev.berth.api;

import dev.berth.load.Admission;
import dev.berth.wire.Code;
import dev.berth.wire.Json;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs requests off the container's threads, and turns their results and failures into HTTP. */
public final class Replies {
  private final ResponseMemory responseMemory =
      new ResponseMemory(Runtime.getRuntime().maxMemory() / 4);
  private final Admission loads;
  private final Admission reads;
  private final Function<Throwable, Refusal> explain;
  private final Consumer<Code> onRefusal;

  /** Loads and other requests are admitted apart, so that neither can crowd the other out. */
  public Replies(
      Admission loads,
      Admission reads,
      Function<Throwable, Refusal> explain,
      Consumer<Code> onRefusal) {
    this.loads = loads;
    this.reads = reads;
    this.explain = explain;
    this.onRefusal = onRefusal;
  }

  static Response.ResponseBuilder json(Response.Status status, Object value) {
    return written(status, Json.write(value));
  }

  private static Response.ResponseBuilder written(Response.Status status, byte[] json) {
    return Response.status(status)
        .type(MediaType.APPLICATION_JSON_TYPE)
        .header("Cache-Control", "no-store")
        .entity(json);
  }

  int loadsInFlight() {
    return loads.permits().taken();
  }

  void load(Caller caller, AsyncResponse reply, Supplier<Response> work) {
    loads.submit(caller.tokenName(), () -> answer(reply, work));
  }

  /** Answers with the JSON of a value, or with the response that the work made itself. */
  void read(Caller caller, AsyncResponse reply, Supplier<Object> work) {
    reads.submit(caller.tokenName(), () -> answer(reply, () -> asResponse(work.get())));
  }

  /** Answers with JSON that may be large, for which the work reserves memory. */
  void readLarge(
      Caller caller, AsyncResponse reply, Function<ResponseMemory.Reservation, byte[]> work) {
    reads.submit(
        caller.tokenName(),
        () -> {
          try (ResponseMemory.Reservation reservation = responseMemory.reservation()) {
            answer(reply, () -> written(Response.Status.OK, work.apply(reservation)).build());
          }
        });
  }

  Response problem(Throwable failure) {
    Refusal refusal = explain.apply(failure);
    onRefusal.accept(refusal.code());
    Response.ResponseBuilder response =
        Response.status(refusal.code().status())
            .type(Problem.MEDIA_TYPE)
            .entity(Json.write(refusal.problem()));
    headers(refusal).forEach(response::header);
    return response.build();
  }

  /** The same as {@link #problem}, outside Jakarta REST. */
  void refuse(HttpServletResponse response, Refusal refusal) throws IOException {
    onRefusal.accept(refusal.code());
    byte[] body = Json.write(refusal.problem());
    response.setStatus(refusal.code().status());
    response.setContentType(Problem.MEDIA_TYPE);
    response.setContentLength(body.length);
    headers(refusal).forEach(response::setHeader);
    response.getOutputStream().write(body);
  }

  /** A 405, which must list the methods that the path takes. */
  Response wrongMethod(Collection<String> allowed) {
    return Response.fromResponse(problem(notAmong(allowed)))
        .header("Allow", listed(allowed))
        .build();
  }

  /** The same as {@link #wrongMethod}, outside Jakarta REST. */
  void refuseMethod(HttpServletResponse response, Collection<String> allowed) throws IOException {
    response.setHeader("Allow", listed(allowed));
    refuse(response, notAmong(allowed));
  }

  private static Refusal notAmong(Collection<String> allowed) {
    return new Refusal(
        Code.METHOD_NOT_ALLOWED,
        "This path takes only %s. To load a file: curl -X POST -T FILE URL/v1/tables/TABLE/loads"
            .formatted(listed(allowed)));
  }

  private static String listed(Collection<String> methods) {
    return String.join(", ", new TreeSet<>(methods));
  }

  private void answer(AsyncResponse reply, Supplier<Response> work) {
    try {
      reply.resume(work.get());
    } catch (RuntimeException | Error e) {
      reply.resume(e); // For ProblemMapper.
    }
  }

  private static Response asResponse(Object value) {
    return value instanceof Response response ? response : json(Response.Status.OK, value).build();
  }

  private static Map<String, String> headers(Refusal refusal) {
    if (refusal.code() == Code.UNAUTHENTICATED) {
      return Map.of("WWW-Authenticate", "Bearer realm=\"berth\"");
    }
    return refusal.code().retryable()
        ? Map.of("Retry-After", Long.toString(refusal.retryAfterSeconds()))
        : Map.of();
  }
}
