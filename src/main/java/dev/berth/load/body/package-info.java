/** Receives the body of a request, and spools it. */
package dev.berth.load.body;
