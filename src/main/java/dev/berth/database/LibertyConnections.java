package dev.berth.database;

import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads what Liberty and the drivers offer only as private fields. */
public final class Internals {
  private static final ClassValue<Optional<Field>> LIBERTY_DELEGATE = fieldNamed("connImpl");

  private Internals() {}

  /** The driver's own connection beneath a pool's. Liberty unwraps only to interfaces. */
  public static <T> T unwrap(Connection pooled, Class<T> type) throws SQLException {
    Optional<Field> delegate = LIBERTY_DELEGATE.get(pooled.getClass());
    Connection inner = delegate.isPresent() ? (Connection) read(delegate.get(), pooled) : pooled;
    return inner.unwrap(type);
  }

  public static Object read(Field field, Object owner) throws SQLException {
    try {
      Object value = field.get(owner);
      if (value == null) {
        throw new SQLException("The connection is closed", "08003");
      }
      return value;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public static ClassValue<Optional<Field>> fieldNamed(String name) {
    return new ClassValue<>() {
      @Override
      protected Optional<Field> computeValue(Class<?> type) {
        Optional<Field> found =
            Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Stream.of(each.getDeclaredFields()))
                .filter(field -> field.getName().equals(name))
                .findFirst();
        found.ifPresent(field -> field.setAccessible(true));
        return found;
      }
    };
  }
}
