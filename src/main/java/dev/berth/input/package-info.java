/** Bytes to typed rows: a reader per format, the value parsers, and type inference. */
package dev.berth.input;
