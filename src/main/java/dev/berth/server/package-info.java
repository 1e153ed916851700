/** Puts a node together, starts it and stops it. Nothing depends on this package. */
package dev.berth.server;
