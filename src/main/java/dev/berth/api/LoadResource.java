package dev.berth.api;

import dev.berth.catalog.Tables;
import dev.berth.load.DirectLoads;
import dev.berth.load.Request;
import dev.berth.load.body.BodySource;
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
    LoadCall call = LoadCall.of(http);
    Options options = Options.parse(call.query());
    replies.load(call.caller(), reply, () -> load(call, tables.named(spelling), options));
  }

  private Response load(LoadCall call, TableName table, Options options) {
    call.caller().requireLoad(options, table.leaseName());
    FormFiles form = call.openForm();
    BodySource body = form == null ? BodySource.of(call.body()) : form;
    Request request =
        new Request(
            table,
            form == null ? options : options.orFileName(form.first().name()),
            call.caller().sender(),
            form == null ? call.headers().contentType() : form.first().contentType(),
            call.length(),
            call.leastLength(),
            call.headers().key(),
            call.headers().digests());
    if (!call.runsInBackground(options)) {
      return Replies.json(Response.Status.OK, directLoads.load(request, body).get(0).toLoad())
          .build();
    }
    Load load = backlog.accept(request, body).get(0).toLoad();
    return call.accepted(load, load.id(), load.status());
  }
}
