import "./plan.css";
import { Maximize, Minus, Plus } from "lucide-preact";
import type { Slot } from "parklock-client";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { common } from "../shared/words";
import { placeBays } from "./bays";
import type { Level } from "./layout";
import { Painter, type Scene } from "./paint";
import { currentPalette, darkScheme, type Look } from "./palette";
import type { SlotStates } from "./states";
import { PlanView } from "./view";

interface Props {
  level: Level;
  /** Memoize it: a new scene draws the whole level again. */
  scene: Scene;
  /** A slot whose state changes here is drawn again, as the scene then says. */
  states: SlotStates;
  onPick?: (slot: Slot | undefined) => void;
}

/** One level of a lot, to pan, pinch and tap. It fills the grid cell that it is put in. */
export function Plan({ level, scene, states, onPick }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const view = useRef<PlanView | undefined>(undefined);
  const pick = useRef(onPick);
  pick.current = onPick;

  useLayoutEffect(() => {
    if (!element.current) return;
    const created = new PlanView(element.current, (slot) => pick.current?.(slot));
    view.current = created;
    return () => created.destroy();
  }, []);
  useLayoutEffect(() => view.current?.show(level, scene), [level, scene]);
  useLayoutEffect(() => states.listen((changed) => view.current?.redraw(changed)), [states]);

  return (
    <div class="plan">
      <div class="plan-view" ref={element} role="application" aria-label={common.plan} />
      <div class="plan-footer">
        <ul class="legend" aria-label={common.legend}>
          {(["free", "held", "reserved", "occupied", "closed"] as const).map((look) => (
            <li key={look}>
              <Swatch look={look} />
              {common.slotState[look]}
            </li>
          ))}
          {level.generated && <li class="legend-note">{common.schematic}</li>}
        </ul>
        <div class="plan-zoom">
          <button type="button" aria-label={common.zoomOut} onClick={() => view.current?.zoomBy(-1)}>
            <Minus />
          </button>
          <button type="button" aria-label={common.zoomIn} onClick={() => view.current?.zoomBy(1)}>
            <Plus />
          </button>
          <button type="button" aria-label={common.zoomFit} onClick={() => view.current?.fit()}>
            <Maximize />
          </button>
        </div>
      </div>
    </div>
  );
}

/** A sample bay, drawn by the plan's own painter so that the two cannot differ. */
function Swatch({ look }: { look: Look }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const draw = () => {
      const pen = canvas.current?.getContext("2d");
      const [bay] = placeBays([{ id: "" }]).bays;
      if (pen && bay) new Painter(pen, { scale: 12, offset: [0, 0], ratio: 3 }, currentPalette()).bay(bay, look);
    };
    draw();
    darkScheme.addEventListener("change", draw);
    return () => darkScheme.removeEventListener("change", draw);
  }, [look]);
  return <canvas ref={canvas} width="33" height="63" />;
}
