/** Excel workbooks (Office Open XML), read a row at a time. */
package dev.berth.input.xlsx;
