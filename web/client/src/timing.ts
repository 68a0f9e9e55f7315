export type Timer = ReturnType<typeof setTimeout>;

const FIRST_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 15_000;

/** Exponential backoff with full jitter, so that a restarted server is not met by all its clients at once. */
export function backoff(attempt: number, random: () => number): number {
  return random() * Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** attempt);
}

/** A place to wait until something changes, or until a time has passed. */
export class Waiters {
  private readonly waiting = new Set<() => void>();

  wait(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const release = () => {
        clearTimeout(timer);
        this.waiting.delete(release);
        resolve();
      };
      const timer = setTimeout(release, ms);
      this.waiting.add(release);
    });
  }

  releaseAll(): void {
    for (const release of this.waiting) release();
  }
}
