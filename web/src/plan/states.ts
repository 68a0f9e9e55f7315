import { signal } from "@preact/signals";
import type { Client, SlotState, SlotsView } from "parklock-client";
import { useEffect, useMemo } from "preact/hooks";

/** The canvas follows every change; text and counts need not be redone so often. */
const TEXT_REFRESH_MS = 200;

/** The live states of one lot's slots. */
export class SlotStates {
  /** Reading this in a component makes it follow the states. */
  readonly view = signal<SlotsView>({ live: false, slots: new Map(), revision: 0 });
  private latest = this.view.peek();
  private timer = 0;
  private readonly listeners = new Set<(changed?: readonly string[]) => void>();

  get(id: string): SlotState | undefined {
    return this.latest.slots.get(id);
  }

  /** Calls `listener` with the slots that changed, or with nothing when all may have. */
  listen(listener: (changed?: readonly string[]) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  update(view: SlotsView): void {
    this.latest = view;
    for (const listener of this.listeners) listener(view.changed);
    if (!view.changed || !view.live) this.view.value = view;
    this.timer ||= window.setTimeout(() => {
      this.timer = 0;
      this.view.value = this.latest;
    }, TEXT_REFRESH_MS);
  }
}

export function useSlotStates(client: Client, lot: string): SlotStates {
  const states = useMemo(() => new SlotStates(), [lot]);
  useEffect(() => client.watchSlots(lot, (view) => states.update(view)), [client, lot, states]);
  return states;
}
