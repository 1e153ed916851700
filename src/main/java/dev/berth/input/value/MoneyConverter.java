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

  private final Syntax.Money money;
  private final Cell digits = new Cell();

  MoneyConverter(ColumnType type, Syntax.Money money, ColumnState state) {
    super(type, false, state);
    this.money = money;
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
    digits.set(cell.form, amount.replaceFirst(amount.group(1) != null ? "$1" : "-$2$3$4"));
    if (!text.contains(money.symbol())) {
      return super.parse(digits, row, column);
    }
    // The currency's symbol shows that 1.234 is in the database's notation.
    Boolean comma = state.rules.decimalComma();
    return number.scan(digits, comma != null ? comma : money.decimalMark() == ',')
        ? store(number.toBigDecimal(), row, column)
        : fault;
  }
}
