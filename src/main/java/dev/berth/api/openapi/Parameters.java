package dev.berth.api.openapi;

import static org.eclipse.microprofile.openapi.OASFactory.createParameter;

import dev.berth.wire.LoadOption;
import dev.berth.wire.Status;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;
import org.eclipse.microprofile.openapi.models.parameters.Parameter.In;

/** What requests carry in their paths, queries and headers. */
final class Parameters {
  private Parameters() {}

  static Parameter table() {
    return text(In.PATH, "table", "`name` or `schema.name`.").required(true);
  }

  static Parameter id() {
    return text(In.PATH, "id", "The load's `id`.").required(true);
  }

  static Parameter limit() {
    return text(In.QUERY, "limit", "The most to return. The server caps it.")
        .schema(Schemas.of(SchemaType.INTEGER).minimum(BigDecimal.ONE));
  }

  static List<Parameter> ofHistory() {
    return List.of(
        text(In.QUERY, "table", "Only this table's loads."),
        text(In.QUERY, "status", "Only loads in this state.")
            .schema(Schemas.oneOf(List.of(Status.values()))),
        limit(),
        after());
  }

  static Parameter after() {
    return text(In.QUERY, "after", "The `next` of the page before.");
  }

  static List<Parameter> ofEvents() {
    return List.of(text(In.QUERY, "load", "Only the load with this `id`."));
  }

  static List<Parameter> ofLoad() {
    Stream<Parameter> others =
        Stream.of(
            table(),
            text(
                In.HEADER,
                "Idempotency-Key",
                "Makes a retry safe. For one table, the same file and options again give the first"
                    + " result with `replayed`, and different ones a `CONFLICT`. A load that fails"
                    + " frees its key."),
            text(
                In.HEADER,
                "Idempotency-Aliases",
                "Other keys that this load may have been sent under: `\"k2\", \"k3\"`."),
            text(In.HEADER, "Prefer", "Answer 202 once the body is durable, and load it later.")
                .schema(Schemas.oneOf(List.of("respond-async"))),
            text(
                In.HEADER,
                "Content-Digest",
                "`sha-256=:BASE64:` of the body (RFC 9530), or in a form of its file alone."
                    + " Checked before the commit."),
            text(In.HEADER, "Repr-Digest", "The same as `Content-Digest`."),
            text(In.HEADER, "Digest", "An older form of `Content-Digest`."),
            text(In.HEADER, "Content-MD5", "An older form of `Content-Digest`."),
            text(In.HEADER, "Content-Range", "Refused unless it covers the whole file."));
    return Stream.concat(others, Stream.of(LoadOption.values()).map(Parameters::option)).toList();
  }

  private static Parameter option(LoadOption option) {
    Parameter parameter = text(In.QUERY, option.toString(), option.description());
    if (option.form() == LoadOption.Form.SWITCH) {
      return parameter.schema(Schemas.of(SchemaType.BOOLEAN));
    }
    if (!option.choices().isEmpty()) {
      return parameter.schema(Schemas.oneOf(option.choices()));
    }
    Schema value =
        option.isCount()
            ? Schemas.of(SchemaType.INTEGER).minimum(BigDecimal.ZERO)
            : Schemas.of(SchemaType.STRING);
    return parameter
        .description("`" + option.label() + "`. " + option.description())
        .schema(
            option.form() == LoadOption.Form.MANY
                ? Schemas.of(SchemaType.ARRAY).items(value)
                : value);
  }

  private static Parameter text(In place, String name, String description) {
    return createParameter()
        .in(place)
        .name(name)
        .description(description)
        .schema(Schemas.of(SchemaType.STRING));
  }
}
