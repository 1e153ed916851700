package dev.berth.input.value;

import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that bear on one column's values.
 *
 * @param nulls texts that stand for null
 * @param decimalComma whether the comma is the decimal mark; null to let the column show it
 * @param separator what separates the file's fields; empty in a format without separators
 * @param percentAsFraction whether 12.5% is 0.125 and not 12.5; null if no option says
 * @param dayFirst whether the day comes before the month; null to let the column show it
 * @param firstYear the first year that two digits can mean
 */
public record ValueRules(
    List<String> nulls,
    boolean trim,
    @Nullable Boolean decimalComma,
    String separator,
    @Nullable Boolean percentAsFraction,
    @Nullable Boolean dayFirst,
    @Nullable DateFormat dateFormat,
    int firstYear,
    ZoneId zone,
    boolean round,
    int jsonDepth) {
  public static final int DEFAULT_FIRST_YEAR = 1950;
}
