package dev.berth.api;

import dev.berth.catalog.Tables;
import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.ledger.BlobStore;
import dev.berth.ledger.LoadQueries;
import dev.berth.ledger.LoadRecord;
import dev.berth.load.RunningLoads;
import dev.berth.wire.Batch;
import dev.berth.wire.Code;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Options;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The records of loads: list, status, rejected rows, cancel. */
@ApplicationScoped
@Path("loads")
public class HistoryResource {
  private static final int PAGE = 50;
  private static final int LONGEST_PAGE = 1000;

  @Inject Replies replies;
  @Inject Database database;
  @Inject Tables tables;
  @Inject LoadQueries history;
  @Inject BlobStore blobs;
  @Inject RunningLoads running;

  @GET
  public void list(
      @Context UriInfo uri, @Context HttpServletRequest http, @Suspended AsyncResponse reply) {
    Caller caller = Caller.of(http);
    Query query = new Query(uri, "table", "status", "limit", "after");
    replies.readLarge(
        caller,
        reply,
        reservation -> {
          LoadQueries.Filter filter =
              new LoadQueries.Filter(
                  query.text("table").map(tables::named).orElse(null),
                  query.text("status").map(HistoryResource::status).orElse(null),
                  caller.historyScope(),
                  query.text("after").orElse(null),
                  query.limit(PAGE, LONGEST_PAGE));
          return database.browse(
              session -> reservation.hold(Json.write(page(session, caller, filter))));
        });
  }

  @GET
  @Path("{id}")
  public void get(
      @PathParam("id") String id,
      @Context HttpServletRequest http,
      @Suspended AsyncResponse reply) {
    Caller caller = Caller.of(http);
    replies.readLarge(
        caller,
        reply,
        reservation ->
            database
                .reads()
                .get(
                    session ->
                        reservation.hold(
                            Json.write(answer(caller, id, find(session, caller, id))))));
  }

  @GET
  @Path("{id}/rejects")
  public void rejects(
      @PathParam("id") String id,
      @Context HttpServletRequest http,
      @Suspended AsyncResponse reply) {
    Caller caller = Caller.of(http);
    replies.read(
        caller,
        reply,
        () -> {
          if (!find(caller, id).get(0).id().equals(id)) {
            throw new Refusal(
                Code.BAD_REQUEST,
                id + " is a batch. Ask for the rejected rows of one of its loads.");
          }
          StreamingOutput rows = out -> write(id, out);
          return Response.ok(rows, "application/x-ndjson").build();
        });
  }

  @DELETE
  @Path("{id}")
  public void cancel(
      @PathParam("id") String id,
      @Context HttpServletRequest http,
      @Suspended AsyncResponse reply) {
    Caller caller = Caller.of(http);
    replies.read(
        caller,
        reply,
        () -> {
          LoadRecord record = find(caller, id).get(0);
          if (!caller.owns(record)) {
            throw caller.forbidden("A token may cancel only its own loads.", "cancel=" + id);
          }
          // Cancelling twice is not an error.
          if (record.status() != Status.CANCELLED) {
            running.cancel(record.id());
          }
          return answer(caller, id, find(caller, id));
        });
  }

  private void write(String id, OutputStream out) throws IOException {
    for (byte[] part : blobs.parts(database.reads(), BlobStore.Content.REJECTS, id)) {
      out.write(part);
    }
  }

  private static Object answer(Caller caller, String id, List<LoadRecord> found) {
    List<Load> loads = found.stream().map(LoadRecord::toLoad).map(caller::view).toList();
    return loads.get(0).id().equals(id) ? loads.get(0) : Batch.of(loads);
  }

  private Load.Page page(Session session, Caller caller, LoadQueries.Filter filter) {
    Load.Page page = history.page(session, filter);
    return new Load.Page(page.loads().stream().map(caller::view).toList(), page.next());
  }

  private List<LoadRecord> find(Caller caller, String id) {
    return database.reads().get(session -> find(session, caller, id));
  }

  /** A load, or those of a batch. Another sender's is a 404, so as not to reveal that it exists. */
  private List<LoadRecord> find(Session session, Caller caller, String id) {
    return Optional.of(id)
        .filter(given -> given.matches("[0-9a-f-]{36}"))
        .map(
            given ->
                history
                    .find(session, given)
                    .map(List::of)
                    .orElseGet(() -> history.batch(session, given)))
        .filter(found -> !found.isEmpty() && found.stream().allMatch(caller::sees))
        .orElseThrow(
            () ->
                new Refusal(
                    Code.NOT_FOUND,
                    "There is no load " + id + ". Records last for berth.history.retention."));
  }

  private static Status status(String name) {
    return Arrays.stream(Status.values())
        .filter(status -> status.toString().equals(name))
        .findFirst()
        .orElseThrow(() -> Options.invalid("status", name, "one of " + List.of(Status.values())));
  }
}
