package dev.berth.node;

import java.util.UUID;

/** One run of one process. A restart is another owner, even on the same host with the same pid. */
public record NodeId(String owner) {

  public static NodeId random() {
    return new NodeId(UUID.randomUUID().toString());
  }
}
