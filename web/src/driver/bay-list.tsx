import type { Slot } from "parklock-client";
import { useMemo, useRef, useState } from "preact/hooks";
import { bayName } from "../plan/bays";
import type { Level } from "../plan/layout";
import type { Scene } from "../plan/paint";
import { naturalOrder } from "../shared/format";
import { Button, FeatureIcon } from "../shared/ui";
import { common, featureName } from "../shared/words";
import { t } from "./words";

const PAGE = 48;

/** The plan, for the keyboard and screen readers. A bay that is taken stays listed, so that the focus keeps its place. */
export function BayList({ level, scene, onPick }: { level: Level; scene: Scene; onPick: (slot: Slot) => void }) {
  const [limit, setLimit] = useState(PAGE);
  const seen = useRef(new Set<string>()).current;
  const sorted = useMemo(
    () => level.bays.map((bay) => bay.slot).sort((a, b) => naturalOrder(bayName(a), bayName(b))),
    [level],
  );
  const slots = sorted.filter((slot) => {
    if (["free", "mine"].includes(scene.look(slot)) && !scene.faded?.(slot)) seen.add(slot.id);
    return seen.has(slot.id);
  });
  const choose = (slot: Slot) => {
    onPick(slot);
    // Otherwise the hold button is a whole list of tab stops away.
    document.querySelector<HTMLElement>("#booking-summary")?.focus();
  };

  return (
    <div class="bay-list stack">
      {slots.length === 0 && <p class="empty">{t.noneFreeHere}</p>}
      <ul aria-label={t.listView}>
        {slots.slice(0, limit).map((slot) => {
          const look = scene.look(slot);
          return (
            <li key={slot.id}>
              <button class="card" type="button" aria-pressed={slot.id === scene.selected} onClick={() => choose(slot)}>
                <span class="spread">
                  <strong>{bayName(slot)}</strong>{" "}
                  <span class={`badge ${look === "free" ? "good" : ""}`}>
                    {look === "mine" ? common.yours : look === "unknown" ? t.notLive : common.slotState[look]}
                  </span>
                </span>{" "}
                <Features slot={slot} />
              </button>
            </li>
          );
        })}
      </ul>
      {slots.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>{t.showMore}</Button>}
    </div>
  );
}

export function Features({ slot, withLevel }: { slot: Slot; withLevel?: boolean }) {
  return (
    <span class="features muted">
      {withLevel && slot.level && <span>{t.onLevel(slot.level)} </span>}
      {slot.features?.map((feature) => (
        <span key={feature}>
          <FeatureIcon feature={feature} />
          {featureName(feature)}{" "}
        </span>
      ))}
    </span>
  );
}
