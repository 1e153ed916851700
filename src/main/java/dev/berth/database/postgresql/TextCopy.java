package dev.berth.database.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.database.WriteTarget;
import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;

/** COPY's text format, for a table with a type that only the database can read. */
final class TextCopy implements CopyFormat {
  private final ColumnType[] types;
  private final boolean numbered;

  TextCopy(WriteTarget target) {
    types = target.columns().stream().map(Column::type).toArray(ColumnType[]::new);
    numbered = target.numbered();
  }

  @Override
  public String name() {
    return "text";
  }

  @Override
  public void write(Row row, long number, CopyBuffer out) {
    for (int i = 0; i < types.length; i++) {
      Kind kind = types[i].kind();
      out.room(3);
      if (i > 0) {
        out.putByte('\t');
      }
      if (row.isNull(i)) {
        out.putByte('\\');
        out.putByte('N');
      } else if (kind == Kind.TEXT || kind == Kind.JSON || kind == Kind.OTHER) {
        escape(row.array(i), row.offset(i), row.length(i), out);
      } else {
        byte[] text = types[i].spell(String.valueOf(row.text(i, kind))).getBytes(UTF_8);
        escape(text, 0, text.length, out);
      }
    }
    byte[] end = (numbered ? "\t" + number + "\n" : "\n").getBytes(UTF_8);
    out.room(end.length);
    out.put(end, 0, end.length);
  }

  private static void escape(byte[] text, int offset, int length, CopyBuffer out) {
    out.room(2 * length);
    for (int i = offset; i < offset + length; i++) {
      byte b = text[i];
      int escaped =
          switch (b) {
            case '\\' -> '\\';
            case '\t' -> 't';
            case '\n' -> 'n';
            case '\r' -> 'r';
            default -> 0;
          };
      if (escaped != 0) {
        out.putByte('\\');
      }
      out.putByte(escaped != 0 ? escaped : b);
    }
  }
}
