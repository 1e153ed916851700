package dev.berth.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.database.Catalog;
import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Which tables users may reach, and which one a spelling means. */
public final class Tables {
  private static final String OWN_PREFIX = "berth_";

  private final Database database;
  private final Catalog catalog;
  private final List<String> configured;

  /** With no schemas given, only the connection's own is reachable. */
  public Tables(Database database, List<String> schemas) {
    this.database = database;
    this.catalog = database.dialect().catalog();
    this.configured = schemas;
  }

  /** Checks {@code name} or {@code schema.name}. The result has the right lease name already. */
  public TableName named(String spelling) {
    int dot = spelling.indexOf('.');
    String name = spelling.substring(dot + 1);
    int most = database.dialect().newColumns().maxNameBytes();
    if (name.isEmpty()
        || !name.equals(name.strip())
        || name.chars().anyMatch(Character::isISOControl)
        || Math.max(name.getBytes(UTF_8).length, fold(name).getBytes(UTF_8).length) > most) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "'%s' cannot name a table. A name has 1 to %s bytes, no control characters, and no space at either end."
              .formatted(name, most));
    }
    if (isOwn(name)) {
      throw new Refusal(
          Code.FORBIDDEN, "Names that start with berth_ are Berth's own. Choose another.");
    }
    return new TableName(dot < 0 ? defaultSchema() : schema(spelling.substring(0, dot)), name);
  }

  /** The table of exactly this name, else the one that differs only in case, else a new one. */
  public TableName resolve(Session session, TableName named) {
    if (catalog.exists(session, named)) {
      return named;
    }
    TableName lowerCase = new TableName(named.schema(), fold(named.name()));
    List<TableName> alike =
        catalog.tables(session, named.schema()).stream()
            .filter(table -> fold(table.name()).equals(lowerCase.name()))
            .toList();
    if (alike.isEmpty() || alike.contains(lowerCase)) {
      return lowerCase;
    }
    if (alike.size() > 1) {
      throw new Refusal(
          Code.BAD_REQUEST, named + " could mean any of " + alike + ". Spell the name exactly.");
    }
    return alike.get(0);
  }

  public List<TableName> list(Session session) {
    return schemas().stream()
        .flatMap(schema -> catalog.tables(session, schema).stream())
        .filter(table -> !isOwn(table.name()))
        .sorted(Comparator.comparing(this::display))
        .toList();
  }

  /** The shortest spelling that {@link #named} takes back to this table. */
  public String display(TableName table) {
    boolean bare = table.schema().equals(defaultSchema()) && !table.name().contains(".");
    return bare ? table.name() : table.toString();
  }

  /** The schema of a name that gives none. */
  public String defaultSchema() {
    String own = database.presence().schema();
    List<String> schemas = schemas();
    return schemas.isEmpty() || schemas.contains(own) ? own : schemas.get(0);
  }

  private List<String> schemas() {
    return configured.isEmpty()
        ? List.of(database.presence().schema())
        : configured.stream().filter(schema -> !catalog.isSystemSchema(fold(schema))).toList();
  }

  private String schema(String spelling) {
    List<String> schemas = schemas();
    if (schemas.contains(spelling)) {
      return spelling;
    }
    return schemas.stream()
        .filter(schema -> fold(schema).equals(fold(spelling)))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    Code.FORBIDDEN,
                    "The part of the name before the dot, '%s', is not a schema that Berth serves. Leave it out, or add it to berth.schemas."
                        .formatted(spelling)));
  }

  private static boolean isOwn(String name) {
    return fold(name).startsWith(OWN_PREFIX);
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
