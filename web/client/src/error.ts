/**
 * A refusal or failure. `code` is one of the protocol's, or `offline`: no connection came before the deadline, and
 * nothing was sent. Only `unavailable` leaves the outcome unknown.
 */
export class ParklockError extends Error {
  override readonly name = "ParklockError";

  constructor(
    readonly code: string,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is ParklockError {
  return error instanceof ParklockError && codes.includes(error.code);
}
