package dev.berth.input;

import java.util.List;

/**
 * A plan, with the fields that a pass needs to convert rows by it.
 *
 * @param loaded the fields that fill the plan's columns, in their order
 * @param dropped nameless fields at the end and placeholders, left out for as long as they are
 *     empty
 * @param width how many headings the plan accounts for
 * @param isFinal whether it rests on the whole file
 */
record Layout(
    Plan plan,
    List<Field> loaded,
    List<Field> dropped,
    int width,
    boolean isFinal,
    List<String> notes) {}
