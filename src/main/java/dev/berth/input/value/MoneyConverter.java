package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Row;
import dev.berth.table.Syntax;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A number, or an amount as the database writes it: {@code -$1,234.50} or {@code 1.234,50 €}. */
final class MoneyConverter extends DecimalConverter {
  private static final int LONGEST = 100;

  /** Marks of thousands that no number has otherwise. */
  private static final Pattern GROUPS = Pattern.compile("(?<=[0-9])[\\h'’](?=[0-9]{3}(?![0-9]))");

  private static final Pattern AMOUNT =
      Pattern.compile(
          "\\h*(?:\\+?\\h*([0-9.,]+)|-\\h*([0-9.,]+)|([0-9.,]+)\\h*-|\\(\\h*([0-9.,]+)\\h*\\))\\h*\\z");

  /** India's groups, as in 12,34,567.50. */
  private static final Pattern LAKHS =
      Pattern.compile("-?[1-9][0-9]?(,[0-9]{2})+,[0-9]{3}(\\.[0-9]+)?");

  private final Syntax.Money money;
  private final Cell digits = new Cell();

  /** An amount with the currency's symbol has the database's marks, unless the option says. */
  private final boolean comma;

  private final DecimalMarks notation;

  MoneyConverter(ColumnType type, Syntax.Money money, ColumnState state) {
    super(type, false, state);
    this.money = money;
    Boolean chosen = state.rules.decimalComma();
    comma = chosen != null ? chosen : money.decimalMark() == ',';
    notation = new DecimalMarks(comma, false);
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    Fault fault = super.parse(cell, row, column);
    if (fault != Fault.NOT_NUMBER || cell.size() > LONGEST) {
      return fault;
    }
    String text = cell.text();
    Matcher amount =
        AMOUNT.matcher(GROUPS.matcher(text.replace(money.symbol(), " ")).replaceAll(""));
    if (!amount.matches()) {
      return fault;
    }
    String signed = amount.replaceFirst(amount.group(1) != null ? "$1" : "-$2$3$4");
    if (!text.contains(money.symbol())) {
      digits.set(cell.form, signed);
      return super.parse(digits, row, column);
    }
    digits.set(
        cell.form, !comma && LAKHS.matcher(signed).matches() ? signed.replace(",", "") : signed);
    if (!number.scan(digits, comma)) {
      return fault;
    }
    if (notation.excludes(number.spelling)) {
      return comma ? Fault.NEEDS_POINT : Fault.NEEDS_COMMA;
    }
    return store(number.toBigDecimal(), row, column);
  }
}
