package dev.berth.server;

import dev.berth.load.Admission;

/** The limits on requests in flight: one for loads, one for all others that need the database. */
record AdmissionLimits(Admission loads, Admission reads) {}
