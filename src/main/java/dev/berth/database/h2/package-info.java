/** H2, the embedded database of a single node. */
package dev.berth.database.h2;
