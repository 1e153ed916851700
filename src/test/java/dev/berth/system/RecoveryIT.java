package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.EventRequest;
import dev.berth.database.LockKey;
import dev.berth.lease.Leases;
import dev.berth.testing.Api;
import dev.berth.testing.MariaDb;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Programs;
import dev.berth.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One node on MariaDB, which must serve again after each fault, and say so while it cannot. */
class RecoveryIT {
  private static final int DEBUG_PORT = Programs.freePort();
  private static final String BERTHS = "information_schema.processlist where user = 'berth'";

  @AutoClose private static MariaDb server;
  @AutoClose private static NodeProcess node;
  private static TestDatabase database;
  private static Api api;

  @BeforeAll
  static void start() {
    server = MariaDb.startMariaDb("--innodb-flush-log-at-trx-commit=0");
    database = server.newDatabase();
    node =
        new NodeProcess(database)
            .with("BERTH_DB_POOL_SIZE", "2")
            .with("BERTH_DB_CONNECT_TIMEOUT", "1s")
            .with("BERTH_DB_WAIT_TIMEOUT", "1s")
            .with("BERTH_DB_VALIDATE_TIMEOUT", "1s")
            .with(
                "JVM_ARGS",
                "-Xmx256m -XX:TieredStopAtLevel=1"
                    + " -agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:"
                    + DEBUG_PORT)
            .start();
    api = node.api();
  }

  @BeforeEach
  void serving() {
    until(() -> api.post("t", "id\n1\n").status() == 200);
    node.awaitReady();
  }

  /** Each of these faults once cost the pools the connections that were in use. */
  @Test
  void brokenConnectionsLeaveNoSlotTaken() throws SQLException {
    AtomicBoolean done = new AtomicBoolean();
    AtomicInteger loaded = new AtomicInteger();
    List<CompletableFuture<Void>> writers =
        IntStream.range(0, 8).mapToObj(i -> write("w" + i, loaded, done)).toList();
    try {
      for (int round = 0; round < 5; round++) {
        awaitMore(loaded);
        kill(BERTHS);
      }
      awaitMore(loaded);
      server.restart();
      awaitMore(loaded);
      try (Connection dump = database.hold("lock tables berth_lease read, berth_load read")) {
        until(() -> api.post("t", "id\n1\n").status() == 503);
        assertThat(dump.isClosed()).isFalse();
      }
      awaitMore(loaded);
      // Only a pool with both of its slots can open both connections again.
      until(() -> api.get("metrics").body().matches("(?s).*pool_in_use\\{[^}]*loads[^}]*} 2.*"));
    } finally {
      done.set(true);
      writers.forEach(CompletableFuture::join);
    }
  }

  @Test
  void nodeThatCannotLendAConnectionIsNotReady() {
    String presence = presenceConnection();
    server.asRoot("alter user berth@'127.0.0.1' account lock");
    try {
      kill(BERTHS + " and id <> " + presence);

      until(() -> api.get("health/ready").body().contains("failing"));
      assertThat(api.get("health/ready").status()).isEqualTo(503);
      assertThat(api.get("health/live").status()).isEqualTo(200);
    } finally {
      server.asRoot("alter user berth@'127.0.0.1' account unlock");
    }
    node.awaitReady();
  }

  /** A breakpoint holds each thread that enters the heartbeat. None of them is let go. */
  @Test
  void heartbeatThatHangsIsStartedAgainAndUntilThenTheNodeIsNotLive() throws Exception {
    VirtualMachine debugged = attach();
    try {
      BreakpointRequest hang =
          debugged
              .eventRequestManager()
              .createBreakpointRequest(
                  debugged
                      .classesByName(Leases.class.getName())
                      .get(0)
                      .methodsByName("heartbeat")
                      .get(0)
                      .location());
      hang.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
      hang.enable();

      until(() -> api.get("health/live").status() == 503);
      assertThat(api.get("health/live").body()).contains("heartbeat");

      hang.disable();
      node.awaitHealth("live");
      assertThat(node.log()).contains("The heartbeat had stopped, and has been started again");
    } finally {
      debugged.dispose();
    }
  }

  private static String presenceConnection() {
    String owner = api.get("v1/node").json().get("owner").toString();
    return database.value(
        "select is_used_lock('berth_%s')"
            .formatted(Long.toHexString(LockKey.ofNode(owner).number())));
  }

  private static CompletableFuture<Void> write(
      String table, AtomicInteger loaded, AtomicBoolean done) {
    return CompletableFuture.runAsync(
        () -> {
          while (!done.get()) {
            until(() -> api.post(table, "id\n1\n").status() == 200 || done.get());
            loaded.incrementAndGet();
          }
        },
        work -> new Thread(work).start());
  }

  private static void awaitMore(AtomicInteger loaded) {
    int enough = loaded.get() + 16;
    until(() -> loaded.get() >= enough);
  }

  private static void kill(String connections) {
    for (String id : database.column("select id from " + connections)) {
      database.run(
          "begin not atomic declare continue handler for 1094 begin end; kill " + id + "; end");
    }
  }

  private static VirtualMachine attach() throws Exception {
    AttachingConnector socket =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(connector -> connector.transport().name().equals("dt_socket"))
            .findFirst()
            .orElseThrow();
    Map<String, Connector.Argument> arguments = socket.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(Integer.toString(DEBUG_PORT));
    return socket.attach(arguments);
  }
}
