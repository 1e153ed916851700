package dev.berth.database;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** The order in which an abort and a close reach a pool's connection. */
class SessionTest {
  private final RuntimeException reason = new IllegalStateException("cancelled");
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Void> abortMayEnd = new CompletableFuture<>();
  private final Session session =
      new Session(
          proxy(Connection.class, (self, method, arguments) -> note(method.getName())),
          proxy(Dialect.class, InvocationHandler::invokeDefault),
          () -> calls.add("returned"));

  @Test
  void closeWaitsForAnAbortThatIsUnderWay() throws InterruptedException {
    session.abort(reason, work -> new Thread(work).start());
    until(() -> calls.contains("abort"));
    Thread closer = new Thread(session::close);
    closer.start();
    until(() -> closer.getState() == Thread.State.BLOCKED);

    abortMayEnd.complete(null);
    closer.join();

    assertThat(calls).containsExactly("abort", "close", "returned");
  }

  @Test
  void lateAbortLeavesAReturnedConnectionAlone() {
    List<Runnable> late = new ArrayList<>();
    abortMayEnd.complete(null);
    session.abort(reason, late::add);

    session.close();
    late.forEach(Runnable::run);

    assertThat(calls).containsExactly("abort", "close", "returned");
  }

  @Test
  void callThatAnAbortBreaksThrowsItsReason() {
    assertThatThrownBy(
            () ->
                session.run(
                    connection -> {
                      session.abort(reason, work -> {});
                      throw new NullPointerException();
                    }))
        .isSameAs(reason);
  }

  private Object note(String call) {
    calls.add(call);
    return call.equals("abort") ? abortMayEnd.join() : null;
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
