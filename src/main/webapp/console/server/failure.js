/** @import { Problem } from "./wire.js" */

/** A request that did not succeed: the server's problem, or one in its shape. */
export class Failure extends Error {
  /**
   * @param {Problem} problem
   * @param {number} [retryAfter] the seconds after which the same request may succeed
   */
  constructor(problem, retryAfter) {
    super(problem.detail);
    this.problem = problem;
    this.retryAfter = retryAfter;
  }
}

const DEFAULT_RETRY_SECONDS = 5;

export function unreachable() {
  const detail = "The connection failed. Check that the server is running.";
  return new Failure(
    { code: "UNREACHABLE", title: "No answer from Berth", detail },
    DEFAULT_RETRY_SECONDS,
  );
}

/**
 * @param {number} status
 * @param {string} body
 * @param {string | null} retryAfter the header
 */
export function refused(status, body, retryAfter) {
  const problem = parse(body) ?? {
    code: `HTTP_${status}`,
    title: `HTTP status ${status}`,
    detail: "This answer is not one of Berth's. Check any proxy in front of it.",
  };
  const passing = problem.code === "RESOURCE_LOCKED" || [502, 503, 504].includes(status);
  return new Failure(problem, passing ? Number(retryAfter) || DEFAULT_RETRY_SECONDS : undefined);
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
export function problemOf(error) {
  return error instanceof Failure
    ? error.problem
    : { code: "CONSOLE_ERROR", title: "The console failed", detail: String(error) };
}

/**
 * @param {string} body
 * @returns {Problem | null}
 */
function parse(body) {
  try {
    const problem = JSON.parse(body);
    return problem.code && problem.detail ? problem : null;
  } catch {
    return null;
  }
}
