package dev.berth.lease;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.database.Locks;
import dev.berth.database.Session;
import dev.berth.database.Signals;
import dev.berth.node.Deadline;
import dev.berth.node.NodeId;
import dev.berth.wire.Code;
import jakarta.persistence.Query;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Leases in the target database, where a load's own transaction can check them. */
public final class DatabaseLeaseStore implements LeaseStore {
  /** How long a waiting node keeps its place in the queue after its last request. */
  private static final long PLACE_MILLIS = 1000;

  /** The database's clock is read in whole milliseconds. */
  private static final Duration CLOCK_STEP = Duration.ofMillis(1);

  private static final int MOST_REMEMBERED = 1000;

  private final Database database;
  private final Locks locks;
  private final Signals signals;
  private final String owner;
  private final LeaseQueries queries;
  private final LeasePersistenceUnit unit = new LeasePersistenceUnit();

  /**
   * The fencing token of each lease that this node released with nobody waiting, for a quick
   * retake.
   */
  private final Map<String, Long> lastTokens = new ConcurrentHashMap<>();

  private record Seen(LeaseEntity lease, long now) {
    static Seen of(Object[] row) {
      return new Seen((LeaseEntity) row[0], ((Number) row[1]).longValue());
    }
  }

  public DatabaseLeaseStore(Database database, NodeId node) {
    this.database = database;
    this.locks = database.dialect().locks();
    this.signals = database.dialect().signals();
    this.owner = node.owner();
    this.queries = new LeaseQueries(database.dialect());
  }

  @Override
  public Acquisition acquire(String name, Duration duration, @Nullable Duration waited) {
    try (Session session = database.control().open()) {
      Long token = lastTokens.remove(name);
      if (token != null && retake(session, name, token, duration)) {
        return new Granted(new Grant(name, owner, token + 1));
      }
      Seen seen = read(session, name).orElseGet(() -> create(session, name));
      long since = seen.now() - (waited == null ? 0 : waited.toMillis());
      Optional<Holder> holder = holder(session, seen);
      boolean promised = seen.lease().promisedToAnother(owner, since, seen.now());
      if (holder.isEmpty() && !promised) {
        return take(session, name, seen, duration);
      }
      if (waited != null
          && !promised
          && !seen.lease().promisedTo(owner, seen.now() + PLACE_MILLIS / 2)) {
        update(session, queries.keepPlace, List.of(owner, since, seen.now() + PLACE_MILLIS, name));
      }
      return new Refused(holder.orElse(null));
    }
  }

  @Override
  public void withdraw(String name) {
    try (Session session = database.control().open()) {
      if (update(session, queries.withdraw, List.of(name, owner)) > 0) {
        signals.send(session, name);
      }
    }
  }

  @Override
  public boolean listen(Consumer<String> left) {
    return signals.listen(left);
  }

  @Override
  public Renewal renew(Collection<Grant> grants, Duration duration) {
    Deadline term = Deadline.after(duration);
    List<Object> arguments = new ArrayList<>(List.of(duration.toMillis(), owner));
    grants.forEach(grant -> arguments.add(LeaseQueries.key(grant)));
    try (Session session = database.control().open()) {
      if (grants.isEmpty()
          || update(session, queries.renew(grants.size()), arguments) == grants.size()) {
        return new Renewal(Set.of(), Set.of());
      }
      // A row that was skipped because its load is committing is still live, and so not lost.
      Set<Grant> lost = new HashSet<>(grants);
      Set<Grant> skipped = new HashSet<>();
      List<Seen> live = unexpired(session);
      Duration leastLeft = term.remaining().minus(CLOCK_STEP);
      for (Seen seen : live) {
        Holder holder = seen.lease().holder();
        if (holder != null
            && lost.remove(holder.grant())
            && holder.expiresAt().toEpochMilli() - seen.now() < leastLeft.toMillis()) {
          skipped.add(holder.grant());
        }
      }
      return new Renewal(lost, skipped);
    }
  }

  @Override
  public boolean release(Grant grant) {
    try (Session session = database.control().open()) {
      if (release(session, queries.releaseUnwanted, grant)) {
        if (lastTokens.size() >= MOST_REMEMBERED) {
          lastTokens.clear();
        }
        lastTokens.put(grant.name(), grant.token());
        return true;
      }
      boolean released = release(session, queries.release, grant);
      if (released) {
        signals.send(session, grant.name());
      }
      return released;
    }
  }

  @Override
  public void endTransaction(Grant grant) {
    database.control().run(session -> locks.terminateHolders(session, grant.lockKey()));
  }

  @Override
  public Optional<Holder> holder(String name) {
    return database.control().get(s -> read(s, name).flatMap(seen -> holder(s, seen)));
  }

  @Override
  public List<Holder> live() {
    try (Session session = database.control().open()) {
      return unexpired(session).stream()
          .flatMap(seen -> livingHolder(session, seen.lease()).stream())
          .toList();
    }
  }

  @Override
  public void close() {
    unit.close();
  }

  private boolean release(Session session, String query, Grant grant) {
    return unit.call(
            session,
            entities ->
                entities
                    .createQuery(query)
                    .setParameter("name", grant.name())
                    .setParameter("owner", grant.owner())
                    .setParameter("token", grant.token())
                    .executeUpdate())
        > 0;
  }

  /** Takes a lease that is still as this node left it, without reading it first. */
  private boolean retake(Session session, String name, long token, Duration duration) {
    boolean watched = database.presence().holdsLock();
    return update(
            session, queries.retake, List.of(owner, watched, duration.toMillis(), name, token))
        > 0;
  }

  private Acquisition take(Session session, String name, Seen seen, Duration duration) {
    Holder ousted = seen.lease().holder();
    if (ousted != null) {
      // A holder that stalled just before its commit still has the lease's row locked.
      locks.terminateHolders(session, ousted.grant().lockKey());
    }
    int taken =
        unit.call(
            session,
            entities ->
                entities
                    .createQuery(queries.take)
                    .setParameter("name", name)
                    .setParameter("token", seen.lease().token())
                    .setParameter(
                        "expiresAt", ousted == null ? 0 : ousted.expiresAt().toEpochMilli())
                    .setParameter("owner", owner)
                    .setParameter("watched", database.presence().holdsLock())
                    .setParameter("millis", duration.toMillis())
                    .executeUpdate());
    if (taken == 0) {
      return new Refused(read(session, name).map(now -> now.lease().holder()).orElse(null));
    }
    if (ousted != null) {
      // The old holder may have begun another transaction before the lease changed hands.
      locks.terminateHolders(session, ousted.grant().lockKey());
    }
    return new Granted(new Grant(name, owner, seen.lease().token() + 1));
  }

  private Optional<Holder> holder(Session session, Seen seen) {
    return seen.lease().expiredAt(seen.now())
        ? Optional.empty()
        : livingHolder(session, seen.lease());
  }

  private Optional<Holder> livingHolder(Session session, LeaseEntity lease) {
    return Optional.ofNullable(lease.holder())
        .filter(holder -> !lease.watched() || locks.isPresent(session, holder.grant().owner()));
  }

  private Optional<Seen> read(Session session, String name) {
    return unit
        .call(
            session,
            entities ->
                entities
                    .createQuery(queries.one, Object[].class)
                    .setParameter("name", name)
                    .getResultList())
        .stream()
        .findFirst()
        .map(Seen::of);
  }

  private List<Seen> unexpired(Session session) {
    return unit
        .call(
            session, entities -> entities.createQuery(queries.live, Object[].class).getResultList())
        .stream()
        .map(Seen::of)
        .toList();
  }

  private Seen create(Session session, String name) {
    try {
      unit.call(
          session,
          entities -> {
            entities.persist(new LeaseEntity(name));
            return name;
          });
    } catch (DatabaseException e) {
      // A duplicate means that another node has just created it.
      if (!e.is(Code.CONSTRAINT_VIOLATION)) {
        throw e;
      }
    }
    return read(session, name).orElseThrow();
  }

  private int update(Session session, String sql, List<Object> arguments) {
    return unit.call(
        session,
        entities -> {
          Query query = entities.createNativeQuery(sql);
          for (int i = 0; i < arguments.size(); i++) {
            query.setParameter(i + 1, arguments.get(i));
          }
          return query.executeUpdate();
        });
  }
}
