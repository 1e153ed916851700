package dev.berth.node;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.berth.node.settings.BadSetting;
import dev.berth.node.settings.Settings;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the process's file descriptors are shared out: one reserve for the server and its pools, then
 * loads, then watchers.
 *
 * @param limit null where it is unlimited or unreadable, which clamps nothing
 */
public record DescriptorBudget(@Nullable Long limit, long reserved, Share loads, Share watchers) {
  private static final int LEAST_RESERVE = 256;

  /** The jars, logs and selectors that Liberty keeps open: about 140, and room for more. */
  private static final int SERVER = 192;

  /** The requests other than loads that may wait for the database at once. */
  public static final int OTHER_REQUESTS = 64;

  /** Connections that are neither a load nor a watcher: those requests, probes and refusals. */
  private static final int SPARE_CONNECTIONS = 2 * OTHER_REQUESTS;

  /** The most that Liberty's listener can be set to. */
  private static final int MOST_CONNECTIONS = 1_280_000;

  /** A load pins its socket and its spool file. */
  private static final int PER_LOAD = 2;

  /**
   * One consumer's share, counted in loads or watchers.
   *
   * @param want 0 or less for all that is left
   * @param each the descriptors that one of them pins
   */
  public record Share(String name, int want, int granted, boolean clamped, int each) {

    static Share from(long available, String name, int want, int each) {
      int fits = (int) Math.min(Integer.MAX_VALUE, available / each);
      return new Share(name, want, want > 0 ? Math.min(want, fits) : fits, want > fits, each);
    }
  }

  public static DescriptorBudget ofThisProcess(Settings settings) {
    long limit =
        ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
            ? unix.getMaxFileDescriptorCount()
            : -1;
    // Each connection for loads may come with a file of rejected rows and a background load's
    // spool.
    int pools = settings.database().connections() + 2 * settings.database().poolSize();
    return of(
        limit,
        SERVER + SPARE_CONNECTIONS + pools + settings.lease().redis().connections(),
        settings.limits().loads(),
        settings.limits().watchers());
  }

  /** Splits a limit, given what everything but loads and watchers really needs. */
  static DescriptorBudget of(long limit, long otherNeeds, int wantedLoads, int wantedWatchers) {
    boolean limited = limit > 0 && limit < Long.MAX_VALUE;
    long reserved = limited ? Math.max(Math.max(limit / 4, LEAST_RESERVE), otherNeeds) : 0;
    long available = limited ? limit - reserved : Long.MAX_VALUE;
    if (available < PER_LOAD) {
      throw new BadSetting(
          "The limit of %d open files is too low for one load: the server itself needs %d. Raise it with ulimit -n."
              .formatted(limit, reserved));
    }
    Share loads = Share.from(available, "loads", wantedLoads, PER_LOAD);
    long left = available - (long) loads.granted() * PER_LOAD;
    return new DescriptorBudget(
        limited ? limit : null, reserved, loads, Share.from(left, "watchers", wantedWatchers, 1));
  }

  public List<Share> claims() {
    return List.of(loads, watchers);
  }

  /** The most connections that the listener may hold open. */
  public int connections() {
    return (int)
        Math.min(MOST_CONNECTIONS, (long) loads.granted() + watchers.granted() + SPARE_CONNECTIONS);
  }

  /** The split, for the log. */
  public String describe() {
    StringBuilder line = new StringBuilder("Descriptors: limit ");
    line.append(limit == null ? "none" : limit).append(", reserved ").append(reserved);
    for (Share claim : claims()) {
      line.append(", ").append(claim.name()).append(' ').append(claim.granted());
      if (claim.clamped()) {
        line.append(" (clamped from ").append(claim.want()).append(')');
      }
    }
    return line.toString();
  }
}
