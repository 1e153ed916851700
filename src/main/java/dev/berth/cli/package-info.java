/** The {@code berth} command. It shares only the wire records with the server. */
package dev.berth.cli;
