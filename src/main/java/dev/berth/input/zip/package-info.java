/** Zip archives: listing their members, choosing one, and unpacking it. */
package dev.berth.input.zip;
