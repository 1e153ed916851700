/** Cells to typed values: the parsers that every format shares, and the choice of a type. */
package dev.berth.input.value;
