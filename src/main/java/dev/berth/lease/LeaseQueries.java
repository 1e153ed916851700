package dev.berth.lease;

import static java.util.stream.Collectors.joining;

import dev.berth.database.Dialect;
import java.util.stream.IntStream;

/** The statements on {@link LeaseEntity}, with the database's clock written into them. */
final class LeaseQueries {
  private final Dialect dialect;
  private final String clock;

  /** Selects the entity and the time. */
  final String one;

  /** Selects each unexpired entity and the time. */
  final String live;

  final String take;
  final String release;

  /** As {@link #release}, unless another node is queueing for it. */
  final String releaseUnwanted;

  // Native, since JPQL cannot skip a locked row.
  final String retake;
  final String keepPlace;
  final String withdraw;

  LeaseQueries(Dialect dialect) {
    this.dialect = dialect;
    this.clock = dialect.clock();
    String now = "sql('" + clock.replace("'", "''") + "')";
    one = "select l, " + now + " from Lease l where l.name = :name";
    live =
        "select l, %1$s from Lease l where l.owner is not null and l.expiresAt > %1$s order by l.name"
            .formatted(now);
    take =
        """
        update Lease l set l.owner = :owner, l.token = l.token + 1, l.watched = :watched,
          l.expiresAt = %s + :millis, l.nextOwner = null
        where l.name = :name and l.token = :token
          and (l.owner is null or l.expiresAt = :expiresAt)"""
            .formatted(now);
    release =
        "update Lease l set l.owner = null"
            + " where l.name = :name and l.owner = :owner and l.token = :token";
    releaseUnwanted = release + " and l.nextOwner is null";
    retake =
        updateUnlocked(
            "owner = ?1, token = token + 1, watched = ?2, expires_at = " + clock + " + ?3",
            "name = ?4 and token = ?5 and owner is null and next_owner is null");
    withdraw = updateUnlocked("next_owner = null", "name = ?1 and next_owner = ?2");
    keepPlace = updateUnlocked("next_owner = ?1, next_since = ?2, next_until = ?3", "name = ?4");
  }

  /** Takes the duration, the owner, and each grant as {@link #key}. */
  String renew(int grants) {
    String each = IntStream.range(0, grants).mapToObj(i -> "?" + (i + 3)).collect(joining(", "));
    return updateUnlocked(
        "expires_at = " + clock + " + ?1",
        "owner = ?2 and expires_at > %s and concat(token, ' ', name) in (%s)"
            .formatted(clock, each));
  }

  static String key(Grant grant) {
    return grant.token() + " " + grant.name();
  }

  /**
   * A holder that is about to commit has its row locked, so such rows are skipped, not waited for.
   */
  private String updateUnlocked(String assignments, String condition) {
    return dialect.updateUnlocked("berth_lease", "name", assignments, condition);
  }
}
