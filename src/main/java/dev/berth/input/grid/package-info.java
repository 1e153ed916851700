/**
 * The layout of a table in rows of cells, as delimited text and sheets have it: titles, the header,
 * blank rows, comments, short rows and footers.
 */
package dev.berth.input.grid;
