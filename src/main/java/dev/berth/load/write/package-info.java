/** Writes files into tables, in each mode. Nothing here commits a load's rows. */
package dev.berth.load.write;
