package dev.berth.database.postgresql;

/**
 * Select lists that lift the time limits of a role, a database or a URL. A load takes as long as
 * its file does, so under a limit every retry would fail too. Berth bounds its own waits.
 */
final class TimeoutOverrides {
  /** Setting transaction_timeout, which came with PostgreSQL 17, also stops its running timer. */
  private static final String LIFT =
      """
      set_config('statement_timeout', '0', %1$s),
      set_config('idle_in_transaction_session_timeout', '0', %1$s),
      set_config('idle_session_timeout', '0', %1$s),
      case when current_setting('transaction_timeout', true) is not null
        then set_config('transaction_timeout', '0', %1$s) end""";

  static final String LIFT_FOR_SESSION = LIFT.formatted(false);
  static final String LIFT_FOR_TRANSACTION = LIFT.formatted(true);

  private TimeoutOverrides() {}
}
