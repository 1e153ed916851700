package dev.berth.api;

import dev.berth.database.Database;
import dev.berth.node.DescriptorBudget;
import dev.berth.node.NodeId;
import dev.berth.node.settings.Settings;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This node's state. It asks the database nothing, so it answers while that is down. */
@ApplicationScoped
@Path("node")
public class NodeResource {
  /** The response body. */
  public record Node(
      String owner,
      String database,
      boolean databaseUp,
      int loads,
      int watchers,
      List<Pool> pools,
      Descriptors descriptors) {}

  /** A connection pool, with totals since the start. */
  public record Pool(String name, int size, int inUse, long borrowed, long waitedMillis) {}

  /** The descriptor budget's split. */
  public record Descriptors(
      @Nullable Long limit, long reserved, List<DescriptorBudget.Share> claims) {}

  @Inject NodeId node;
  @Inject Settings settings;
  @Inject Database database;
  @Inject DescriptorBudget budget;
  @Inject Replies replies;
  @Inject Watchers watchers;

  @GET
  public Response get(@Context HttpServletRequest http) {
    Caller.of(http); // Any token may ask, but only one that the filter admitted.
    List<Pool> pools =
        database.pools().stream()
            .map(
                pool ->
                    new Pool(
                        pool.name(),
                        pool.size(),
                        pool.inUse(),
                        pool.borrowed(),
                        pool.waited().toMillis()))
            .toList();
    return Replies.json(
            Response.Status.OK,
            new Node(
                node.owner(),
                settings.database().kind().toString(),
                database.presence().isUp(),
                replies.loadsInFlight(),
                watchers.count(),
                pools,
                new Descriptors(budget.limit(), budget.reserved(), budget.claims())))
        .build();
  }
}
