package dev.berth.server;

import dev.berth.load.Admission;

/** The two ways into a node: for loads, and for every other request that needs the database. */
record Doors(Admission loads, Admission looks) {}
