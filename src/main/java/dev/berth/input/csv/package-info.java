/** CSV and TSV: finding the separator, the title and the header, and reading rows with FastCSV. */
package dev.berth.input.csv;
