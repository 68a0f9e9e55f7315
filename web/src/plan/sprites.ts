import { type GlyphName, glyphs } from "../shared/glyphs";
import type { Palette } from "./palette";

/** A pinch passes through many sizes; keep only about the last few. */
const MAX_SPRITES = 200;
const sprites = new Map<string, HTMLCanvasElement>();

function sprite(key: string, width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void) {
  let canvas = sprites.get(key);
  if (!canvas) {
    if (sprites.size >= MAX_SPRITES) sprites.clear();
    canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = canvas.getContext("2d");
    if (pen) draw(pen);
    sprites.set(key, canvas);
  }
  return canvas;
}

/** `size` is in device pixels. */
export function glyphSprite(name: GlyphName, colour: string, size: number): HTMLCanvasElement {
  return sprite(`${name} ${colour} ${size}`, size, size, (pen) => {
    pen.scale(size / 24, size / 24);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2.6, lineCap: "round", lineJoin: "round" });
    pen.stroke(new Path2D(glyphs[name]));
  });
}

const carBody = "M8 2h30c5 0 8 3 8 9s-3 9-8 9H8c-4 0-6-2-6-9s2-9 6-9M29 .4h2.5v2H29zM29 19.6h2.5v2H29z";
const carGlass = "M28 5l6-1.2q3.5 7.2 0 14.4L28 17q1.2-6 0-12M13 5.5q-1 5.5 0 11l-4.5.8q-2-6.3 0-12.6z";

/** A car from above, lying east to west or, turned, north to south. `length` is in device pixels. */
export function carSprite(palette: Palette, variant: number, length: number, turned: boolean): HTMLCanvasElement {
  const colour = palette.cars[variant % palette.cars.length] ?? palette.glass;
  const backwards = variant % 2 === 1;
  const width = Math.max(1, Math.round((length * 22) / 48));
  const key = `car ${colour} ${backwards} ${length} ${turned}`;
  return sprite(key, turned ? width : length, turned ? length : width, (pen) => {
    if (turned) pen.transform(0, 1, 1, 0, 0, 0);
    if (backwards) pen.transform(-1, 0, 0, 1, length, 0);
    pen.scale(length / 48, width / 22);
    pen.fillStyle = colour;
    pen.fill(new Path2D(carBody));
    pen.fillStyle = palette.glass;
    pen.fill(new Path2D(carGlass));
  });
}
