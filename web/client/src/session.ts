import { hasCode } from "./error.js";
import type { Link } from "./link.js";
import type { ClientOptions } from "./options.js";
import { backoff, type Timer } from "./timing.js";

const MIN_RENEWAL_MS = 2_000;
const MAX_RENEWAL_MS = 3_600_000;

/** Keeps a connection signed in. */
export class Session {
  signedIn: boolean | undefined;
  /** Whether `signedIn` is settled for the present connection. */
  settled = false;

  /** The token that this connection last signed in with. */
  private token?: string;
  private timer?: Timer;
  /** Counts attempts, so that one that was overtaken has no effect. */
  private round = 0;
  private failures = 0;

  constructor(
    private readonly link: Link,
    private readonly source: ClientOptions["token"],
    private readonly random: () => number,
    private readonly onSettled: (fresh: boolean) => void,
  ) {}

  /** The connection has gone. */
  reset(): void {
    this.round++;
    this.settled = false;
    this.token = undefined;
    clearTimeout(this.timer);
  }

  /** The server no longer accepts the token. */
  refused(): void {
    if (!this.settled) return;
    this.settled = false;
    void this.signIn(this.token);
  }

  async signIn(refused?: string): Promise<void> {
    const round = ++this.round;
    clearTimeout(this.timer);
    let token: string | undefined;
    try {
      token = await this.source?.(refused);
      if (round !== this.round) return;
      if (token === refused) token = undefined;
      // A connection belongs to one subject for life.
      if (token && this.token && claims(token).sub !== claims(this.token).sub) return this.link.connect();
      if (token) await this.link.call("auth", { token });
    } catch (error) {
      if (round !== this.round) return;
      if (!token || !hasCode(error, "unauthorized", "bad_request")) return this.retry(error, refused);
      if (!refused) return this.signIn(token);
      token = undefined;
    }
    if (round === this.round) this.settle(token);
  }

  private retry(error: unknown, refused?: string): void {
    const asked = hasCode(error, "rate_limited", "busy", "unavailable") ? (error.retryAfterMs ?? 0) : 0;
    this.timer = setTimeout(() => this.signIn(refused), asked + backoff(this.failures++, this.random));
  }

  private settle(token: string | undefined): void {
    const fresh = !this.settled;
    this.token = token ?? this.token;
    this.signedIn = token !== undefined;
    this.settled = true;
    this.failures = 0;
    if (token) {
      const left = (claims(token).exp ?? Number.POSITIVE_INFINITY) * 1000 - (Date.now() + this.link.clockOffset);
      this.timer = setTimeout(() => this.signIn(), Math.min(MAX_RENEWAL_MS, Math.max(MIN_RENEWAL_MS, left / 2)));
    }
    this.onSettled(fresh);
  }
}

/** Reads a JWT without verifying it. Judging it is the server's job. */
function claims(token = ""): { sub?: string; exp?: number } {
  try {
    return JSON.parse(atob(token.split(".")[1]?.replaceAll("-", "+").replaceAll("_", "/") ?? "")) ?? {};
  } catch {
    return {};
  }
}
