/** This process's limits and life cycle. It knows nothing of the other packages. */
package dev.berth.node;
