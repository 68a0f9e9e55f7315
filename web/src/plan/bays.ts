import type { Slot } from "parklock-client";
import { naturalOrder } from "../shared/format";
import {
  type Box,
  boxAround,
  direction,
  distance,
  edges,
  groupBy,
  Neighbourhood,
  nearest,
  type Point,
  step,
} from "./geometry";

const BAY_WIDTH = 2.5;
export const BAY_LENGTH = 5;
export const AISLE_WIDTH = 6;
/** Points closer than this would hide each other. */
const MIN_SPACING = 1;

/** A slot, with its place on the plan. */
export interface Bay {
  slot: Slot;
  centre: Point;
  /** The direction of its long side, chosen so that text along it is never upside down. */
  angle: number;
  length: number;
  width: number;
  corners: Point[];
  box: Box;
}

export const bayName = (slot: Slot) => slot.label || slot.id;
export const fromLot = ([east, north]: readonly [number, number]): Point => [east, -north];

/** Places the slots of one level: by their outlines, else by their points, else in rows south of the others. */
export function placeBays(slots: Slot[]): { bays: Bay[]; generated: boolean } {
  const outlined: Bay[] = [];
  const points: { slot: Slot; centre: Point }[] = [];
  const unplaced: Slot[] = [];
  const taken = new Neighbourhood<{ centre: Point }>();
  for (const slot of slots) {
    const centre = slot.at && fromLot(slot.at);
    if (slot.outline?.length) {
      const bay = fromOutline(slot, slot.outline.map(fromLot));
      outlined.push(bay);
      taken.add(bay);
    } else if (centre && taken.around(centre).every((other) => distance(other.centre, centre) >= MIN_SPACING)) {
      points.push({ slot, centre });
      taken.add({ centre });
    } else {
      unplaced.push(slot);
    }
  }
  const real = [...outlined, ...points.map(({ slot, centre }) => fromPoint(slot, centre, taken))];
  const { left, bottom } = boxAround(real.flatMap((bay) => bay.corners));
  const origin: Point = real.length > 0 ? [left, bottom + 2 * AISLE_WIDTH] : [0, 0];
  return { bays: [...real, ...inRows(unplaced, origin)], generated: unplaced.length > 0 };
}

function upright(angle: number): number {
  const slack = 0.1;
  return angle - Math.PI * Math.floor((angle + Math.PI / 2 + slack) / Math.PI);
}

function rectangle(slot: Slot, centre: Point, along: number, length: number, width: number): Bay {
  const angle = upright(along);
  const corner = (forward: number, side: number) =>
    step(step(centre, angle, (forward * length) / 2), angle + Math.PI / 2, (side * width) / 2);
  const corners = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
  return { slot, centre, angle, length, width, corners, box: boxAround(corners) };
}

function fromOutline(slot: Slot, corners: Point[]): Bay {
  const [from, to] = edges(corners).reduce((a, b) => (distance(b[0], b[1]) > distance(a[0], a[1]) ? b : a));
  const angle = upright(direction(from, to));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = boxAround(corners.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]));
  const [u, v] = [(turned.left + turned.right) / 2, (turned.top + turned.bottom) / 2];
  const size = { length: turned.right - turned.left, width: turned.bottom - turned.top };
  return { slot, centre: [u * cos - v * sin, u * sin + v * cos], angle, ...size, corners, box: boxAround(corners) };
}

/** A point has no direction, but its nearest neighbour shows how the row runs. */
function fromPoint(slot: Slot, centre: Point, all: Neighbourhood<{ centre: Point }>): Bay {
  const others = all.around(centre).filter((other) => other.centre !== centre);
  const neighbour = nearest(others, centre)?.centre;
  if (!neighbour) return rectangle(slot, centre, Math.PI / 2, BAY_LENGTH, BAY_WIDTH);
  const [gap, row] = [distance(centre, neighbour), direction(centre, neighbour)];
  if (gap >= BAY_LENGTH) return rectangle(slot, centre, row, BAY_LENGTH, BAY_WIDTH); // nose to tail, as on a street
  const width = Math.min(BAY_WIDTH, gap);
  return rectangle(slot, centre, row + Math.PI / 2, 2 * width, width);
}

/** Rows that face each other across aisles, on a floor a little wider than deep. Each zone starts a row. */
function inRows(slots: Slot[], [left, top]: Point): Bay[] {
  const sorted = [...slots].sort(
    (a, b) => naturalOrder(a.zone ?? "", b.zone ?? "") || naturalOrder(bayName(a), bayName(b)),
  );
  const ideal = Math.max(4, Math.sqrt(slots.length * 3.6));
  let zones = [...groupBy(sorted, (slot) => slot.zone ?? "").values()];
  if (slots.length / zones.length < ideal / 2) zones = [sorted];
  const largest = Math.max(...zones.map((zone) => zone.length));
  const rowsInLargest = Math.max(zones.length === 1 && largest > 3 ? 2 : 1, Math.round(largest / ideal));
  const perRow = Math.ceil(largest / rowsInLargest);

  const bays: Bay[] = [];
  let row = 0;
  for (const zone of zones) {
    for (let first = 0; first < zone.length; first += perRow, row++) {
      const y = top + (row + 0.5) * BAY_LENGTH + Math.ceil(row / 2) * AISLE_WIDTH;
      zone.slice(first, first + perRow).forEach((slot, i) => {
        bays.push(rectangle(slot, [left + (i + 0.5) * BAY_WIDTH, y], Math.PI / 2, BAY_LENGTH, BAY_WIDTH));
      });
    }
  }
  return bays;
}
