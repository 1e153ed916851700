package dev.berth.database;

/**
 * The triggers, rules and policies that can make a statement skip a row without an error. Only
 * PostgreSQL has such things.
 *
 * @param onInsert what may skip or reroute an inserted row
 * @param rowSecurity whether policies bind Berth's role
 * @param hidesRows whether they may also keep it from seeing some rows
 */
public record Interceptors(
    Mechanism onInsert,
    Mechanism onUpdate,
    Mechanism onDelete,
    boolean rowSecurity,
    boolean hidesRows) {
  public static final Interceptors NONE =
      new Interceptors(Mechanism.NONE, Mechanism.NONE, Mechanism.NONE, false, false);

  /** What intercepts one kind of statement. */
  public enum Mechanism {
    NONE,
    TRIGGER,
    /** A rule, with or without a trigger. */
    RULE
  }
}
