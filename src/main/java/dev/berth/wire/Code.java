package dev.berth.wire;

/** Why a request failed. Clients decide by this, never by a problem's text. */
public enum Code {
  BAD_REQUEST(400, "Bad request"),
  UNAUTHENTICATED(401, "A token is needed"),
  FORBIDDEN(403, "Not allowed"),
  NOT_FOUND(404, "Not found"),
  METHOD_NOT_ALLOWED(405, "Wrong method"),
  RESOURCE_LOCKED(409, "The table is busy"),
  CONFLICT(409, "Conflict"),
  TOO_LARGE(413, "Too large"),
  UNSUPPORTED_FORMAT(415, "Unsupported format"),
  MALFORMED_INPUT(422, "Malformed input"),
  INVALID_VALUE(422, "Invalid value"),
  SCHEMA_MISMATCH(422, "The columns do not match"),
  CONSTRAINT_VIOLATION(422, "The database refused a row"),
  INTERNAL_ERROR(500, "Internal error"),
  OVERLOADED(503, "Overloaded"),
  DATABASE_UNAVAILABLE(503, "The database is unavailable"),
  SHUTTING_DOWN(503, "Shutting down");

  private final int status;
  private final String title;

  Code(int status, String title) {
    this.status = status;
    this.title = title;
  }

  /** The HTTP status that carries this code. */
  public int status() {
    return status;
  }

  public String title() {
    return title;
  }

  /** Whether the same request may succeed later. */
  public boolean retryable() {
    return this == RESOURCE_LOCKED || status == 503;
  }
}
