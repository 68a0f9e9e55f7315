import type { Slot } from "parklock-client";
import { nearest } from "../plan/geometry";
import type { Level } from "../plan/layout";

export const hasAll = (slot: Slot, features: readonly string[]) =>
  features.every((one) => slot.features?.includes(one));

/** Whether a slot may be offered. Like the server, the page never offers an accessible bay unasked. */
export function suits(slot: Slot, features: readonly string[]): boolean {
  return hasAll(slot, features) && (features.includes("accessible") || !slot.features?.includes("accessible"));
}

/** The free bay to offer in place of `lost`: with its features if possible, then on the closest level, then nearest. */
export function nearestFree(levels: Level[], lost: Slot, wanted: string[], isFree: (slot: Slot) => boolean) {
  const home = levels.findIndex((level) => level.name === (lost.level ?? ""));
  const from = levels[home]?.bays.find((bay) => bay.slot.id === lost.id)?.centre ?? [0, 0];
  const away = (level: Level) => Math.abs(levels.indexOf(level) - home);
  for (const features of [[...wanted, ...(lost.features ?? [])], wanted]) {
    for (const level of [...levels].sort((a, b) => away(a) - away(b))) {
      const free = level.bays.filter(({ slot }) => slot.id !== lost.id && isFree(slot) && suits(slot, features));
      if (free.length > 0) return nearest(free, from)?.slot;
    }
  }
  return undefined;
}
