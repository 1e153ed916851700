package dev.berth.api;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import jakarta.inject.Inject;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Makes a problem of every failure on the container's thread, the container's own included. */
@Provider
public class ProblemMapper implements ExceptionMapper<Throwable> {
  @Inject Replies replies;

  @Override
  public Response toResponse(Throwable failure) {
    if (!(failure instanceof WebApplicationException web)) {
      return replies.problem(failure);
    }
    Response given = web.getResponse();
    return switch (given.getStatus()) {
      case 404 ->
          replies.problem(new Refusal(Code.NOT_FOUND, "There is no such path. See /openapi/ui."));
      case 405 -> replies.wrongMethod(given.getAllowedMethods());
      default ->
          replies.problem(
              new Refusal(
                  Code.BAD_REQUEST, "The request's path or one of its headers is malformed."));
    };
  }
}
