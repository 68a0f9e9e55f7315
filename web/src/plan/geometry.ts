/** Metres east and metres south, so that y grows downwards as it does on a screen. */
export type Point = readonly [x: number, y: number];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const direction = (from: Point, to: Point) => Math.atan2(to[1] - from[1], to[0] - from[0]);

export function step([x, y]: Point, angle: number, metres: number): Point {
  return [x + Math.cos(angle) * metres, y + Math.sin(angle) * metres];
}

export function boxAround(points: readonly Point[], margin = 0): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x - margin);
    box.top = Math.min(box.top, y - margin);
    box.right = Math.max(box.right, x + margin);
    box.bottom = Math.max(box.bottom, y + margin);
  }
  return box;
}

export const overlap = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function edges(polygon: readonly Point[]): [Point, Point][] {
  return polygon.map((point, i) => [point, polygon[(i + 1) % polygon.length] ?? point]);
}

export function contains(polygon: readonly Point[], [x, y]: Point): boolean {
  const crossed = edges(polygon).filter(
    ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay),
  );
  return crossed.length % 2 === 1;
}

/** Andrew's monotone chain. */
export function convexHull(points: readonly Point[]): Point[] {
  const half = (sorted: Point[]) => {
    const chain: Point[] = [];
    for (const p of sorted) {
      for (;;) {
        const [a, b] = chain.slice(-2);
        if (!a || !b || (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]) > 1e-6) break;
        chain.pop();
      }
      chain.push(p);
    }
    return chain.slice(0, -1);
  };
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.reverse())];
}

const CELL_METRES = 6;

/** Finds what lies within a few metres of a point, without looking at everything. */
export class Neighbourhood<T extends { centre: Point }> {
  private readonly cells = new Map<string, T[]>();

  constructor(items: Iterable<T> = []) {
    for (const item of items) this.add(item);
  }

  add(item: T): void {
    const key = cellOf(item.centre, 0, 0);
    const cell = this.cells.get(key);
    if (cell) cell.push(item);
    else this.cells.set(key, [item]);
  }

  around(point: Point): T[] {
    return [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dy) => this.cells.get(cellOf(point, dx, dy)) ?? []));
  }
}

function cellOf([x, y]: Point, dx: number, dy: number): string {
  return `${Math.floor(x / CELL_METRES) + dx},${Math.floor(y / CELL_METRES) + dy}`;
}

export function nearest<T extends { centre: Point }>(items: Iterable<T>, to: Point): T | undefined {
  let best: T | undefined;
  for (const item of items) if (!best || distance(item.centre, to) < distance(best.centre, to)) best = item;
  return best;
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
