/** What a node holds of a load while it works on it. */
package dev.berth.load.attempt;
