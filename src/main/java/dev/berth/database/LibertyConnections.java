package dev.berth.database;

import dev.berth.node.settings.BadSetting;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the driver's connection beneath one of Liberty's. Liberty unwraps only to interfaces, and
 * the H2 and MariaDB drivers have none, so this reads a field of Liberty's wrapper. It is the only
 * place where Berth depends on something private.
 */
public final class LibertyConnections {
  private static final String WRAPPER = "com.ibm.ws.rsadapter.jdbc.WSJdbcConnection";
  private static final String FIELD = "connImpl";

  /** Null outside Liberty. */
  private static volatile @Nullable Field delegate;

  private LibertyConnections() {}

  /**
   * Finds the field, once at the start.
   *
   * @throws BadSetting if this version of Liberty does not have it
   */
  public static void check(DataSource libertys) {
    try {
      Field field = libertys.getClass().getClassLoader().loadClass(WRAPPER).getDeclaredField(FIELD);
      field.setAccessible(true);
      delegate = field;
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      throw new BadSetting(
          ("On H2, MariaDB and MySQL, Berth reads %s.%s, which this server does not offer (%s). Run"
                  + " it on the version of Open Liberty that docs/deploying.md names.")
              .formatted(WRAPPER, FIELD, e));
    }
  }

  public static <T> T unwrap(Connection pooled, Class<T> type) throws SQLException {
    Field field = delegate;
    if (field == null || !field.getDeclaringClass().isInstance(pooled)) {
      return pooled.unwrap(type);
    }
    try {
      if (field.get(pooled) instanceof Connection inner) {
        return inner.unwrap(type);
      }
      throw new SQLException("The connection is closed", "08003");
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
