/** The text with backslash escapes that PostgreSQL's COPY and MySQL's INTO OUTFILE write. */
package dev.berth.input.pgtext;
