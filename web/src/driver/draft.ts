import { signal } from "@preact/signals";
import type { Slot } from "parklock-client";

/** What the driver has chosen so far in one lot. */
export interface Draft {
  lot: string;
  level?: string;
  features: string[];
  minutes: number;
  /** A datetime-local value in the lot's zone. Undefined means now. */
  arrival?: string;
  slot?: Slot;
  /** Whether `slot` was free when it was chosen, so that it was lost rather than never to be had. */
  wasFree?: boolean;
  /** The slots that the server has refused for this stay, which the live states may not show yet. */
  refused: string[];
  /** The server has said that nothing fits this stay. */
  full?: boolean;
}

/** It outlives the lot's page, so that going back from a hold finds the same choices. */
const current = signal<Draft | undefined>(undefined);

export function draftFor(lot: string): Draft {
  return current.value?.lot === lot ? current.value : { lot, features: [], minutes: 120, refused: [] };
}

export function editDraft(lot: string, change: Partial<Draft>): void {
  const newStay = "minutes" in change || "arrival" in change;
  const outdated = { ...(newStay && { refused: [], wasFree: false }), full: false };
  current.value = { ...draftFor(lot), ...outdated, ...change };
}
