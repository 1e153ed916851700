package dev.berth.lease;

import dev.berth.database.Session;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import javax.sql.DataSource;

/**
 * The persistence unit, run on a borrowed {@link Session} where each statement commits by itself.
 * Jakarta Persistence writes only inside a transaction, and a node frozen between its statement and
 * its commit would keep a lease row locked against every successor. So the provider is handed a
 * connection on which its transaction calls do nothing.
 */
final class LeasePersistenceUnit implements AutoCloseable {
  private static final Set<String> IGNORED = Set.of("setAutoCommit", "commit", "rollback", "close");

  private static final ThreadLocal<Connection> LENT = new ThreadLocal<>();

  private final EntityManagerFactory factory;

  /** The factory is not the container's, which closes before the last leases are handed back. */
  LeasePersistenceUnit() {
    DataSource source =
        proxy(
            DataSource.class,
            (proxy, method, arguments) ->
                method.getName().equals("getConnection")
                    ? LENT.get()
                    : method.invoke(LENT, arguments));
    factory =
        Persistence.createEntityManagerFactory(
            "berth",
            Map.of(
                "jakarta.persistence.nonJtaDataSource",
                source,
                "eclipselink.session-name",
                "berth-" + UUID.randomUUID()));
  }

  <T> T call(Session session, Function<EntityManager, T> work) {
    return session.call(
        connection -> {
          LENT.set(committingEachStatement(connection));
          try (EntityManager entities = factory.createEntityManager()) {
            entities.getTransaction().begin();
            T result = work.apply(entities);
            entities.getTransaction().commit();
            return result;
          } catch (RuntimeException e) {
            throw sqlCause(e);
          } finally {
            LENT.remove();
          }
        });
  }

  @Override
  public void close() {
    factory.close();
  }

  private static SQLException sqlCause(RuntimeException error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException sql) {
        return sql;
      }
    }
    throw error;
  }

  private static Connection committingEachStatement(Connection connection) {
    return proxy(
        Connection.class,
        (proxy, method, arguments) -> {
          try {
            return IGNORED.contains(method.getName()) ? null : method.invoke(connection, arguments);
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            LeasePersistenceUnit.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
