import type { Reservation } from "./wire.js";

/** A driver's reservations, each at the highest version seen in any reply, push or list. */
export class Ledger {
  readonly listeners = new Set<(all: Reservation[]) => void>();
  /** Listeners hear nothing before the first whole list, since they would take a part for the whole. */
  complete = false;
  private readonly byId = new Map<string, Reservation>();

  /** Newest first. */
  all(): Reservation[] {
    return [...this.byId.values()].sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  }

  note(reservation: Reservation): void {
    if (this.merge(reservation)) this.emit();
  }

  /** Takes the server's list. What was learnt while it was on its way is newer than it, and stays. */
  async refresh(fetch: () => Promise<Reservation[]>): Promise<void> {
    const unlisted = new Set(this.byId.keys());
    for (const reservation of await fetch()) {
      unlisted.delete(reservation.id);
      this.merge(reservation);
    }
    for (const id of unlisted) this.byId.delete(id);
    this.complete = true;
    this.emit();
  }

  private merge(reservation: Reservation): boolean {
    const newer = reservation.version > (this.byId.get(reservation.id)?.version ?? -1);
    if (newer) this.byId.set(reservation.id, reservation);
    return newer;
  }

  private emit(): void {
    if (!this.complete) return;
    const all = this.all();
    for (const listener of [...this.listeners]) listener(all);
  }
}
