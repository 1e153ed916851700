/** The tables that users can reach: their names, and previews of their rows. */
package dev.berth.catalog;
