package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Syntax;
import org.jspecify.annotations.Nullable;

/** A number, or an amount as the database writes it: {@code -$1,234.50} or {@code 1.234,50 €}. */
final class MoneyConverter extends DecimalConverter {
  private final String symbol;

  /** An amount with the currency's symbol has the database's marks, unless the option says. */
  private final DecimalMarks notation;

  MoneyConverter(ColumnType type, Syntax.Money money, ColumnState state) {
    super(type, false, state);
    symbol = FormattedNumber.asUnit(money.symbol());
    Boolean chosen = state.rules.decimalComma();
    notation = new DecimalMarks(chosen != null ? chosen : money.decimalMark() == ',', "");
  }

  @Override
  @Nullable Fault scanFormatted(Cell cell) {
    if (!formatted.split(cell)) {
      return Fault.NOT_NUMBER;
    }
    if (!formatted.hasCurrency()) {
      return acceptFormatted(cell, state.marks);
    }
    if (formatted.unit().equals(symbol)) {
      return acceptFormatted(cell, notation);
    }
    return formatted.hasKnownUnit() ? Fault.OTHER_CURRENCY : Fault.NOT_NUMBER;
  }
}
