package dev.berth.input.value;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that bear on one column's values.
 *
 * @param nulls texts that stand for null
 * @param decimalComma whether the comma is the decimal mark; null to let the column show it
 * @param commaSeparated whether commas separate the file's fields
 * @param dayFirst whether the day comes before the month; null to let the column show it
 */
public record ValueRules(
    List<String> nulls,
    boolean trim,
    @Nullable Boolean decimalComma,
    boolean commaSeparated,
    @Nullable Boolean dayFirst,
    @Nullable DateTimeFormatter datePattern,
    ZoneId zone,
    boolean round,
    int jsonDepth) {}
