package dev.berth.api;

import dev.berth.catalog.Tables;
import dev.berth.load.DirectLoads;
import dev.berth.load.Request;
import dev.berth.table.TableName;
import dev.berth.task.Backlog;
import dev.berth.wire.Load;
import dev.berth.wire.Options;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The load endpoint. A busy table is a 409 {@code RESOURCE_LOCKED} with {@code Retry-After}. */
@ApplicationScoped
@Path("tables/{table}/loads")
public class LoadResource {
  @Inject Replies replies;
  @Inject Tables tables;
  @Inject DirectLoads directLoads;
  @Inject Backlog backlog;

  @POST
  public void load(
      @PathParam("table") String spelling,
      @Context HttpServletRequest http,
      @Suspended AsyncResponse reply)
      throws IOException {
    Caller caller = Caller.of(http);
    // From the raw query: asking for parameters would read a body of curl's form type as a form.
    Options options = Options.parse(Objects.requireNonNullElse(http.getQueryString(), ""));
    long length = http.getContentLengthLong();
    LoadHeaders headers = LoadHeaders.read(name -> joined(http, name), length);
    InputStream body = http.getInputStream();
    String loads = http.getContextPath() + "/v1/loads/";
    replies.load(
        caller,
        reply,
        () -> {
          TableName table = tables.named(spelling);
          caller.requireLoad(options, table.leaseName());
          String formType = headers.formType();
          FormFile form = formType == null ? null : FormFile.open(formType, body);
          InputStream file = form == null ? body : form;
          Request request =
              new Request(
                  table,
                  form == null ? options : form.named(options),
                  caller.sender(),
                  form == null ? headers.contentType() : form.contentType(),
                  length,
                  form == null ? length : length - Form.MOST_AROUND_A_PART,
                  headers.key(),
                  headers.digests());
          // A dry run keeps no record at which a 202 could point.
          if (!headers.respondAsync() || options.dryRun()) {
            return Replies.json(Response.Status.OK, directLoads.load(request, file).get(0).toLoad())
                .build();
          }
          Load load = backlog.accept(request, file).get(0).toLoad();
          return Replies.json(
                  load.status().finished() ? Response.Status.OK : Response.Status.ACCEPTED, load)
              .header("Location", loads + load.id())
              .header("Preference-Applied", "respond-async")
              .build();
        });
  }

  private static @Nullable String joined(HttpServletRequest http, String header) {
    List<String> values = Collections.list(http.getHeaders(header));
    return values.isEmpty() ? null : String.join(",", values);
  }
}
