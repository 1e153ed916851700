package dev.berth.input.xlsx;

import dev.berth.input.zip.Member;
import org.jspecify.annotations.Nullable;

/**
 * One tab of a workbook.
 *
 * @param part where its cells are; null for a tab that has none, such as a chart
 */
public record Sheet(String name, boolean hidden, @Nullable Member part) {}
