package dev.berth.api;

import dev.berth.catalog.Previews;
import dev.berth.catalog.Tables;
import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.lease.Leases;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Json;
import dev.berth.wire.Lease;
import dev.berth.wire.Load;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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
  public void list(
      @Context UriInfo uri, @Context HttpServletRequest http, @Suspended AsyncResponse reply) {
    Caller caller = Caller.of(http);
    String after = new Query(uri, "after").text("after").orElse("");
    replies.readLarge(
        caller,
        reply,
        reservation -> {
          Map<String, Lease> holders = new HashMap<>();
          leases
              .live()
              .forEach(holder -> holders.put(holder.grant().name(), LeasesResource.toWire(holder)));
          return database.browse(
              session ->
                  reservation.hold(Json.write(page(tables.list(session), caller, after, holders))));
        });
  }

  @GET
  @Path("{table}")
  public void get(
      @PathParam("table") String spelling,
      @Context HttpServletRequest http,
      @Suspended AsyncResponse reply) {
    Caller caller = Caller.of(http);
    replies.read(
        caller,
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
    replies.readLarge(
        caller,
        reply,
        reservation -> {
          TableName named = tables.named(spelling);
          caller.require("read", named.leaseName());
          Previews previews = new Previews(database.dialect());
          return database.browse(
              session -> reservation.hold(previews.rows(session, describe(session, named), limit)));
        });
  }

  private TableInfo.Listing page(
      List<TableName> sorted, Caller caller, String after, Map<String, Lease> holders) {
    List<TableInfo.Summary> page = new ArrayList<>();
    long bytes = 0;
    for (TableName table : sorted) {
      String name = tables.display(table);
      if (name.compareTo(after) > 0 && caller.knows(table.leaseName())) {
        TableInfo.Summary summary = new TableInfo.Summary(name, holders.get(table.leaseName()));
        bytes += Json.write(summary).length;
        if (bytes > Load.Page.MOST_BYTES) {
          return new TableInfo.Listing(page, page.get(page.size() - 1).name());
        }
        page.add(summary);
      }
    }
    return new TableInfo.Listing(page, null);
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
