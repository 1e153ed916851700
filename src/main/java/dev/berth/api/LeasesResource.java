package dev.berth.api;

import dev.berth.lease.Grant;
import dev.berth.lease.Holder;
import dev.berth.lease.Leases;
import dev.berth.task.Housekeeping;
import dev.berth.wire.Lease;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;

/** The live leases on tables. */
@ApplicationScoped
@Path("leases")
public class LeasesResource {
  @Inject Replies replies;
  @Inject Leases leases;

  @GET
  public void list(@Context HttpServletRequest http, @Suspended AsyncResponse reply) {
    Caller caller = Caller.of(http);
    replies.read(
        caller,
        reply,
        () ->
            new Lease.Listing(
                leases.live().stream()
                    .map(LeasesResource::toWire)
                    .filter(
                        lease ->
                            !Housekeeping.ownsLease(lease.name()) && caller.knows(lease.name()))
                    .toList()));
  }

  static Lease toWire(Holder holder) {
    Grant grant = holder.grant();
    return new Lease(grant.name(), grant.owner(), grant.token(), holder.expiresAt().toString());
  }
}
