package dev.berth.database.postgresql;

import dev.berth.database.DatabaseException;
import dev.berth.database.SqlError;
import dev.berth.database.WriteTarget;
import dev.berth.table.Row;
import dev.berth.wire.Code;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ServerErrorMessage;

/**
 * Finds the row and column of a COPY's error. The server gives them only in a translated sentence,
 * such as {@code COPY t, Zeile 3, Spalte id: »x«} or {@code t 복사, 3번째 줄, id 열}. Every language has
 * the table, the number and the column in this order, with commas between them.
 */
final class CopyErrors {
  private static final String COMMA = "[,、，]\\h?";

  private final WriteTarget target;

  /** The column in which each character outside ASCII first came. */
  private final Map<Integer, String> firstColumns = new HashMap<>();

  CopyErrors(WriteTarget target) {
    this.target = target;
  }

  /**
   * Notes a row's characters. The text format is converted to the database's encoding before it is
   * split into columns, so the server does not say which held a character that it lacks.
   */
  void noteCharacters(Row row) {
    for (int i = 0; i < target.columns().size(); i++) {
      String column = target.columns().get(i).name();
      String text = row.text(i, target.columns().get(i).type().kind());
      if (text != null) {
        text.codePoints().filter(c -> c > 0x7f).forEach(c -> firstColumns.putIfAbsent(c, column));
      }
    }
  }

  DatabaseException located(DatabaseException error) {
    return PostgresErrors.fromServer(error)
        .map(server -> new DatabaseException(located(error.fault(), server), error.getCause()))
        .orElse(error);
  }

  SqlError located(SqlError fault, ServerErrorMessage server) {
    String table = Pattern.quote(target.table().name());
    Matcher place =
        Pattern.compile(
                "(?m)^(?:COPY "
                    + table
                    + "|"
                    + table
                    + "\\h?[^\\s,]{1,8}?)"
                    + COMMA
                    + "[^0-9\\n]{0,16}([0-9]{1,18})(.*)")
            .matcher(String.valueOf(server.getWhere()));
    if (!place.find()) {
      return fault;
    }
    long row = Long.parseLong(place.group(1));
    String parsing = columnIn(place.group(2));
    Optional<String> missing = PostgresErrors.missingCharacter(server);
    if (missing.isPresent()) {
      String column = parsing != null ? parsing : firstColumns.get(missing.get().codePointAt(0));
      return new SqlError(Code.INVALID_VALUE, PostgresErrors.lacks(missing.get()), row, column);
    }
    // A type's input function may call bad text a syntax error, or an unknown object.
    boolean badValue = fault.code() == Code.CONFLICT && parsing != null;
    return new SqlError(
        badValue ? Code.INVALID_VALUE : fault.code(),
        fault.message(),
        row,
        fault.column() != null ? fault.column() : parsing,
        badValue ? null : fault.parts());
  }

  /** The word for "column" comes before its name, or else after it; then may come the value. */
  private @Nullable String columnIn(String afterNumber) {
    return Stream.of("\\S+ %s", "%s \\S+")
        .flatMap(
            wording ->
                target.names().stream()
                    .sorted(Comparator.comparingInt(String::length).reversed())
                    .filter(afterNumber::contains)
                    .filter(
                        name ->
                            afterNumber.matches(
                                "[^:：]*?"
                                    + COMMA
                                    + wording.formatted(Pattern.quote(name))
                                    + "(?:\\h?[:：].*)?")))
        .findFirst()
        .orElse(null);
  }
}
