package dev.berth.api;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.lease.Leases;
import dev.berth.load.Previews;
import dev.berth.load.Tables;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Lease;
import dev.berth.wire.Refusal;
import dev.berth.wire.TableInfo;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.HashMap;
import java.util.Map;

/** Tables, their definitions and their first rows. */
@ApplicationScoped
@Path("tables")
public class TablesResource {
  private static final int ROWS = 100;

  @Inject Replies replies;
  @Inject Database database;
  @Inject Tables tables;
  @Inject Leases leases;

  @GET
  public void list(@Context HttpServletRequest http, @Suspended AsyncResponse reply) {
    Caller caller = Caller.of(http);
    replies.look(
        reply,
        () -> {
          Map<String, Lease> holders = new HashMap<>();
          leases
              .live()
              .forEach(holder -> holders.put(holder.grant().name(), LeasesResource.toWire(holder)));
          return new TableInfo.Listing(
              database.browse(tables::list).stream()
                  .filter(table -> caller.knows(table.leaseName()))
                  .map(
                      table ->
                          new TableInfo.Summary(
                              tables.display(table), holders.get(table.leaseName())))
                  .toList());
        });
  }

  @GET
  @Path("{table}")
  public void get(
      @PathParam("table") String spelling,
      @Context HttpServletRequest http,
      @Suspended AsyncResponse reply) {
    Caller caller = Caller.of(http);
    replies.look(
        reply,
        () -> {
          TableName named = tables.named(spelling);
          caller.require(null, named.leaseName());
          Table table = database.reads().get(session -> describe(session, named));
          return new TableInfo(
              tables.display(table.name()),
              table.columns().stream()
                  .map(
                      c ->
                          new TableInfo.Column(
                              c.name(), c.type().label(), c.type().sql(), c.nullable()))
                  .toList(),
              table.key(),
              leases.holder(named.leaseName()).map(LeasesResource::toWire).orElse(null));
        });
  }

  @GET
  @Path("{table}/rows")
  public void rows(
      @PathParam("table") String spelling,
      @Context UriInfo uri,
      @Context HttpServletRequest http,
      @Suspended AsyncResponse reply) {
    Caller caller = Caller.of(http);
    int limit = new Query(uri, "limit").limit(ROWS, TableInfo.Rows.MOST);
    replies.look(
        reply,
        () -> {
          TableName named = tables.named(spelling);
          caller.require("read", named.leaseName());
          Previews previews = new Previews(database.dialect());
          return database.browse(
              session -> previews.rows(session, describe(session, named), limit));
        });
  }

  private Table describe(Session session, TableName named) {
    return database
        .dialect()
        .catalog()
        .describe(session, tables.resolve(session, named))
        .orElseThrow(
            () ->
                new Refusal(
                    Code.NOT_FOUND,
                    "There is no table " + tables.display(named) + ". See /v1/tables."));
  }
}
