package dev.berth.api.openapi;

import static org.eclipse.microprofile.openapi.OASFactory.createAPIResponse;
import static org.eclipse.microprofile.openapi.OASFactory.createComponents;
import static org.eclipse.microprofile.openapi.OASFactory.createInfo;
import static org.eclipse.microprofile.openapi.OASFactory.createMediaType;
import static org.eclipse.microprofile.openapi.OASFactory.createOpenAPI;
import static org.eclipse.microprofile.openapi.OASFactory.createOperation;
import static org.eclipse.microprofile.openapi.OASFactory.createPathItem;
import static org.eclipse.microprofile.openapi.OASFactory.createPaths;
import static org.eclipse.microprofile.openapi.OASFactory.createRequestBody;
import static org.eclipse.microprofile.openapi.OASFactory.createSecurityRequirement;
import static org.eclipse.microprofile.openapi.OASFactory.createSecurityScheme;

import dev.berth.api.NodeResource;
import dev.berth.wire.Batch;
import dev.berth.wire.Code;
import dev.berth.wire.Lease;
import dev.berth.wire.Load;
import dev.berth.wire.Reject;
import dev.berth.wire.TableInfo;
import java.util.List;
import org.eclipse.microprofile.openapi.OASModelReader;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.Paths;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;

/** The document at {@code /openapi}: every path of the API. */
public final class Document implements OASModelReader {
  private final Schemas schemas = new Schemas();
  private final Responses responses = new Responses(schemas);

  @Override
  public OpenAPI buildModel() {
    SecurityScheme token =
        createSecurityScheme()
            .type(SecurityScheme.Type.HTTP)
            .scheme("bearer")
            .description("Needed once the server has any token. Without one it serves loopback.");
    return createOpenAPI()
        .openapi("3.1.0")
        .info(
            createInfo()
                .title("Berth")
                .version("1")
                .description(
                    "Loads files into SQL tables: whole or not at all, exactly once, one writer"
                        + " per table. Errors are RFC 9457 problems; decide by their `code`."))
        .paths(paths())
        .components(createComponents().schemas(schemas.all()).addSecurityScheme("token", token))
        .addSecurityRequirement(createSecurityRequirement().addScheme("token"));
  }

  private Paths paths() {
    return createPaths()
        .addPathItem("/v1/tables/{table}/loads", createPathItem().POST(load()))
        .addPathItem(
            "/v1/loads",
            get(read("listLoads", "List loads, newest first", Load.Page.class)
                    .parameters(Parameters.ofHistory()))
                .POST(batch()))
        .addPathItem(
            "/v1/loads/{id}",
            get(byId("getLoad", "Show a load or a batch", Code.NOT_FOUND)).DELETE(cancel()))
        .addPathItem("/v1/loads/{id}/rejects", get(rejects()))
        .addPathItem(
            "/v1/tables",
            get(
                read("listTables", "List tables", TableInfo.Listing.class)
                    .addParameter(Parameters.after())))
        .addPathItem(
            "/v1/tables/{table}",
            get(
                read(
                        "getTable",
                        "Show a table's columns, key and holder",
                        TableInfo.class,
                        Code.NOT_FOUND)
                    .addParameter(Parameters.table())))
        .addPathItem(
            "/v1/tables/{table}/rows",
            get(
                read("getRows", "Show a table's first rows", TableInfo.Rows.class, Code.NOT_FOUND)
                    .parameters(List.of(Parameters.table(), Parameters.limit()))))
        .addPathItem("/v1/leases", get(read("listLeases", "List live leases", Lease.Listing.class)))
        .addPathItem("/v1/node", get(read("getNode", "Show this node", NodeResource.Node.class)))
        .addPathItem("/v1/events", get(events()));
  }

  private Operation load() {
    Schema form = Schemas.of(SchemaType.OBJECT).addProperty("file", file()).addRequired("file");
    return operation("load", "Load a file into a table")
        .parameters(Parameters.ofLoad())
        .requestBody(
            createRequestBody()
                .required(true)
                .description(
                    "The file itself, or a form of one or more files; a part's file name"
                        + " and `Content-Type` are then the file's. Its format comes from `format`, else from a `Content-Type`"
                        + " that names one, else from its first bytes. The type's `charset` and"
                        + " `header` parameters apply unless `encoding` or `header` is given.")
                .content(
                    Responses.content("application/octet-stream", file())
                        .addMediaType("multipart/form-data", createMediaType().schema(form))))
        .responses(loaded(Load.class));
  }

  private Operation batch() {
    Schema form = Schemas.of(SchemaType.OBJECT).additionalPropertiesSchema(file());
    return operation("loadBatch", "Load several tables in one transaction")
        .description("An option applies to every table, and `TABLE.option` to one.")
        .parameters(
            Parameters.ofLoad().stream().filter(each -> each.getIn() != Parameter.In.PATH).toList())
        .requestBody(
            createRequestBody()
                .required(true)
                .description(
                    "A form whose parts are named for their tables, or a zip or workbook whose members or sheets name them.")
                .content(
                    Responses.content("application/octet-stream", file())
                        .addMediaType("multipart/form-data", createMediaType().schema(form))))
        .responses(loaded(Batch.class));
  }

  private APIResponses loaded(Class<?> answer) {
    APIResponse loaded =
        responses.json(answer, "It is committed, or was before, or was a dry run.");
    APIResponse accepted =
        responses
            .json(answer, "The body is durable, and will be loaded in the background.")
            .addHeader("Location", Responses.header(SchemaType.STRING, "Its record."))
            .addHeader(
                "Preference-Applied", Responses.header(SchemaType.STRING, "`respond-async`"));
    return responses.of(200, loaded, Code.values()).addAPIResponse("202", accepted);
  }

  private static Schema file() {
    return Schemas.of(SchemaType.STRING).format("binary");
  }

  private Operation cancel() {
    return byId(
        "cancelLoad",
        "Cancel a queued or running load, with the rest of its batch",
        Code.NOT_FOUND,
        Code.CONFLICT);
  }

  private Operation byId(String id, String summary, Code... problems) {
    return read(id, summary, Load.class, problems)
        .description("The id of a batch is answered with a `Batch`.")
        .addParameter(Parameters.id());
  }

  private Operation rejects() {
    APIResponse rows = responses.body("application/x-ndjson", Reject.class, "One row a line.");
    return operation("getRejects", "Show the rows that a load set aside")
        .addParameter(Parameters.id())
        .responses(responses.of(200, rows, Code.NOT_FOUND));
  }

  private Operation events() {
    APIResponse upgraded =
        createAPIResponse().description("A WebSocket of the state and progress of loads.");
    return operation("watchLoads", "Follow every node's loads over a WebSocket")
        .description(
            "A browser offers its token as the subprotocol `bearer.BASE64URL`, beside `berth`."
                + " A client that gets a 503 should poll `/v1/loads`.")
        .parameters(Parameters.ofEvents())
        // Liberty warns of an operation that has neither a 2xx answer nor a default.
        .responses(responses.of(101, upgraded).defaultValue(responses.anyProblem()));
  }

  private Operation read(String id, String summary, Class<?> answer, Code... problems) {
    return operation(id, summary)
        .responses(responses.of(200, responses.json(answer, "Success."), problems));
  }

  private static Operation operation(String id, String summary) {
    return createOperation().operationId(id).summary(summary);
  }

  private static PathItem get(Operation operation) {
    return createPathItem().GET(operation);
  }
}
