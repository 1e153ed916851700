package dev.berth.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.callback.Callback;
import org.flywaydb.core.api.resource.LoadableResource;
import org.jspecify.annotations.Nullable;

/** Brings Berth's own tables up to date, beside other people's tables and their Flyway history. */
final class Migrations implements Runnable, ResourceProvider {
  /**
   * The scripts that each dialect's folder holds. They are listed because Flyway's own search of a
   * WAR fails where its path has a space.
   */
  private static final List<String> SCRIPTS =
      List.of("V1__berth_tables.sql", "V2__berth_content.sql", "V3__batches.sql");

  private final Dialect dialect;
  private final DataSource dataSource;

  Migrations(Dialect dialect, DataSource dataSource) {
    this.dialect = dialect;
    this.dataSource = dataSource;
  }

  @Override
  public void run() {
    Flyway.configure(Migrations.class.getClassLoader())
        .dataSource(dataSource)
        .resourceProvider(this)
        .javaMigrationClassProvider(List::of)
        .callbacks(dialect.migrationCallbacks().toArray(Callback[]::new))
        .table("berth_schema_history")
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load()
        .migrate();
  }

  /** Flyway asks for a script's own settings, and there are none. */
  @Override
  public @Nullable LoadableResource getResource(String name) {
    return null;
  }

  @Override
  public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
    return SCRIPTS.stream()
        .filter(name -> name.startsWith(prefix) && Arrays.stream(suffixes).anyMatch(name::endsWith))
        .<LoadableResource>map(Script::new)
        .toList();
  }

  private final class Script extends LoadableResource {
    private final String name;

    Script(String name) {
      this.name = name;
    }

    @Override
    public Reader read() {
      return new InputStreamReader(
          Objects.requireNonNull(Migrations.class.getResourceAsStream(getAbsolutePath())), UTF_8);
    }

    @Override
    public String getAbsolutePath() {
      return "/" + dialect.migrations() + "/" + name;
    }

    @Override
    public String getAbsolutePathOnDisk() {
      return getAbsolutePath();
    }

    @Override
    public String getFilename() {
      return name;
    }

    @Override
    public String getRelativePath() {
      return name;
    }
  }
}
