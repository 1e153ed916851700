package dev.berth.database.h2;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;

/**
 * Drops what a pending script creates, since each of H2's DDL statements commits by itself and a
 * node may have stopped halfway through. No load has run since, so nothing is lost.
 */
final class UnfinishedMigration extends BaseCallback {
  private static final Pattern CREATES = Pattern.compile("(?m)^create (table|alias) (berth_\\w+)");

  private final String folder;

  UnfinishedMigration(String folder) {
    this.folder = folder;
  }

  @Override
  public boolean supports(Event event, Context context) {
    return event == Event.BEFORE_EACH_MIGRATE;
  }

  @Override
  public void handle(Event event, Context context) {
    String path = "/" + folder + "/" + context.getMigrationInfo().getScript();
    try (InputStream script = Objects.requireNonNull(getClass().getResourceAsStream(path));
        Statement statement = context.getConnection().createStatement()) {
      Matcher created = CREATES.matcher(new String(script.readAllBytes(), UTF_8));
      while (created.find()) {
        statement.execute("drop " + created.group(1) + " if exists " + created.group(2));
      }
    } catch (IOException | SQLException e) {
      throw new FlywayException(e);
    }
  }
}
