package dev.berth.load;

import dev.berth.testing.TestDatabase;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import javax.sql.DataSource;

/** Stands between a node and its database, and fails or interrupts the calls that a test names. */
final class FailingDriver {
  /** Is given a method's name, followed by its first argument if it has one. */
  volatile Predicate<String> fails = call -> false;

  volatile Throwable fault = new SQLException("refused", "42000");
  private final Map<String, Runnable> steps = new ConcurrentHashMap<>();

  TestDatabase behind(TestDatabase database) {
    return new TestDatabase(
        database.kind(),
        database.settings(),
        database.dataSource(),
        (DataSource) wrap(DataSource.class, database.nodeSource()));
  }

  /** Runs a step before each call that starts with these words. */
  void before(String call, Runnable step) {
    steps.put(call, step);
  }

  private Object wrap(Class<?> type, Object target) {
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          String call = method.getName() + (arguments == null ? "" : " " + arguments[0]);
          steps.entrySet().stream()
              .filter(step -> call.startsWith(step.getKey()))
              .forEach(step -> step.getValue().run());
          if (fails.test(call)) {
            throw fault;
          }
          try {
            Object result = method.invoke(target, arguments);
            Class<?> kind = method.getReturnType();
            return kind == Connection.class || kind == Statement.class
                ? wrap(kind, result)
                : result;
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        });
  }
}
