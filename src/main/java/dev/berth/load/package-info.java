/**
 * The path of a load from its request to its commit. It starts in {@link dev.berth.load.Intake}.
 */
package dev.berth.load;
