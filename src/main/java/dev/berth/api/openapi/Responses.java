package dev.berth.api.openapi;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.eclipse.microprofile.openapi.OASFactory.createAPIResponse;
import static org.eclipse.microprofile.openapi.OASFactory.createAPIResponses;
import static org.eclipse.microprofile.openapi.OASFactory.createContent;
import static org.eclipse.microprofile.openapi.OASFactory.createHeader;
import static org.eclipse.microprofile.openapi.OASFactory.createMediaType;

import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Mode;
import dev.berth.wire.Problem;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.models.headers.Header;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;

/** What requests are answered with: records, and problems by their {@link Code}. */
final class Responses {
  private final Schemas schemas;

  Responses(Schemas schemas) {
    this.schemas = schemas;
    schemas.definition(Problem.class).addProperty("code", Schemas.oneOf(List.of(Code.values())));
    schemas.definition(Load.class).addProperty("mode", Schemas.oneOf(List.of(Mode.values())));
  }

  static Content content(String mediaType, Schema schema) {
    return createContent().addMediaType(mediaType, createMediaType().schema(schema));
  }

  static Header header(SchemaType type, String description) {
    return createHeader().description(description).schema(Schemas.of(type));
  }

  APIResponse json(Class<?> record, String description) {
    return body("application/json", record, description);
  }

  APIResponse body(String mediaType, Class<?> record, String description) {
    return createAPIResponse()
        .description(description)
        .content(content(mediaType, schemas.of(record)));
  }

  /** A success, the problems that any request can meet, and those of its own. */
  APIResponses of(int status, APIResponse success, Code... own) {
    Set<Code> codes =
        EnumSet.of(
            Code.BAD_REQUEST,
            Code.UNAUTHENTICATED,
            Code.FORBIDDEN,
            Code.METHOD_NOT_ALLOWED,
            Code.INTERNAL_ERROR,
            Code.OVERLOADED,
            Code.DATABASE_UNAVAILABLE,
            Code.SHUTTING_DOWN);
    codes.addAll(List.of(own));
    APIResponses all = createAPIResponses().addAPIResponse(String.valueOf(status), success);
    codes.stream()
        .collect(groupingBy(Code::status, TreeMap::new, toList()))
        .forEach((failure, alike) -> all.addAPIResponse(failure.toString(), problem(alike)));
    return all;
  }

  APIResponse anyProblem() {
    return body(Problem.MEDIA_TYPE, Problem.class, "The request failed.");
  }

  private APIResponse problem(List<Code> codes) {
    APIResponse response =
        body(
            Problem.MEDIA_TYPE,
            Problem.class,
            codes.stream().map(Responses::describe).collect(joining("\n\n")));
    if (codes.stream().anyMatch(Code::retryable)) {
      response.addHeader(
          "Retry-After", header(SchemaType.INTEGER, "Seconds to wait before a retry."));
    }
    if (codes.contains(Code.UNAUTHENTICATED)) {
      response.addHeader("WWW-Authenticate", header(SchemaType.STRING, "The `Bearer` challenge."));
    }
    if (codes.contains(Code.METHOD_NOT_ALLOWED)) {
      response.addHeader("Allow", header(SchemaType.STRING, "The methods that the path takes."));
    }
    return response;
  }

  private static String describe(Code code) {
    return "`%s`: %s.%s"
        .formatted(code, code.title(), code.retryable() ? " Retry after `Retry-After`." : "");
  }
}
