package dev.berth.api;

import dev.berth.ledger.LoadRecord;
import dev.berth.load.BatchRequest;
import dev.berth.load.DirectLoads;
import dev.berth.load.body.BodySource;
import dev.berth.load.body.Upload;
import dev.berth.task.Backlog;
import dev.berth.wire.Batch;
import dev.berth.wire.BatchOptions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.List;

/** The endpoint of batches: several tables in one transaction. */
@ApplicationScoped
@Path("loads")
public class BatchResource {
  @Inject Replies replies;
  @Inject DirectLoads directLoads;
  @Inject Backlog backlog;

  @POST
  public void load(@Context HttpServletRequest http, @Suspended AsyncResponse reply)
      throws IOException {
    LoadCall call = LoadCall.of(http);
    BatchOptions options = BatchOptions.parse(call.query());
    replies.load(call.caller(), reply, () -> load(call, options));
  }

  private static Batch answer(List<LoadRecord> records) {
    return Batch.of(records.stream().map(LoadRecord::toLoad).toList());
  }

  private Response load(LoadCall call, BatchOptions options) {
    FormFiles form = call.openForm();
    BodySource body = form == null ? BodySource.of(call.body()) : form;
    LoadHeaders headers = call.headers();
    BatchRequest request =
        new BatchRequest(
            options,
            call.caller().sender(),
            form != null,
            new Upload.Declared(
                call.length(), call.leastLength(), headers.digests(), headers.key() != null),
            headers.key(),
            (table, own) -> call.caller().requireLoad(own, table.leaseName()));
    if (!call.runsInBackground(options.common())) {
      return Replies.json(Response.Status.OK, answer(directLoads.load(request, body))).build();
    }
    Batch batch = answer(backlog.accept(request, body));
    return call.accepted(batch, batch.id(), batch.status());
  }
}
