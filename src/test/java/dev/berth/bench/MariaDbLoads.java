package dev.berth.bench;

import static dev.berth.bench.Shapes.TRIPS;
import static dev.berth.bench.Site.BERTH;
import static dev.berth.bench.Site.PEER;

import java.nio.file.Path;

/** An append through a node on MariaDB, against that database's own client. */
final class MariaDbLoads {
  private MariaDbLoads() {}

  static Contest appendTrips(Site site, int rows) {
    Path file = new Sample(TRIPS, rows).csv();
    // MariaDB's timestamp is an instant, and its datetime is what the others call a timestamp.
    String definition = TRIPS.definition().replace(" timestamp", " datetime");
    // LOAD DATA reads an empty number as 0. Only the one column with nulls pays for mending that.
    String load =
        """
        load data local infile '%s' into table %s fields terminated by ',' ignore 1 lines (%s)
        set passenger_count = nullif(@passenger_count, '')"""
            .formatted(
                file,
                PEER,
                String.join(", ", TRIPS.columns()).replace("passenger_count", "@passenger_count"));
    return site.contest(
        TRIPS,
        rows,
        Side.warmed(site.fresh(BERTH, definition), site.curl(BERTH, file)),
        Side.cold(site.fresh(PEER, definition), site.client().with("--execute", load)));
  }
}
