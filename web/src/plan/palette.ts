import type { SlotState } from "parklock-client";

/** How a bay is drawn. Each look has its own mark as well as its own colour. */
export type Look = SlotState | "mine" | "unknown";

const light = {
  wall: "#b4bdca",
  floor: "#dde2e9",
  paint: "#ffffff",
  sign: "#7f8b9d",
  accent: "#1d55e0",
  onAccent: "#ffffff",
  gate: "#111927",
  onGate: "#ffffff",
  cars: ["#8d99ab", "#a6b0bf", "#76839a"],
  glass: "#4a566a",
  fill: {
    free: "#4fd39a",
    held: "#ffe2a0",
    reserved: "#c5cfe0",
    occupied: "#d2d8e1",
    closed: "#e6d5d8",
    mine: "#1d55e0",
    unknown: "#d2d8e1",
  } satisfies Record<Look, string>,
  ink: {
    free: "#05361f",
    held: "#7a4a06",
    reserved: "#48566e",
    occupied: "#48566e",
    closed: "#9c3540",
    mine: "#ffffff",
    unknown: "#48566e",
  } satisfies Record<Look, string>,
};

const dark: typeof light = {
  wall: "#3a465a",
  floor: "#1d2531",
  paint: "#4d5a70",
  sign: "#7d8ba3",
  accent: "#6b98ff",
  onAccent: "#08142e",
  gate: "#eef2f8",
  onGate: "#111927",
  cars: ["#5b687e", "#6e7b91", "#4e5a6e"],
  glass: "#1a212c",
  fill: {
    free: "#3cc78b",
    held: "#54421a",
    reserved: "#2d3950",
    occupied: "#222b39",
    closed: "#39262d",
    mine: "#6b98ff",
    unknown: "#222b39",
  },
  ink: {
    free: "#032616",
    held: "#f5c66b",
    reserved: "#a2b1cb",
    occupied: "#a2b1cb",
    closed: "#ec939b",
    mine: "#08142e",
    unknown: "#a2b1cb",
  },
};

export type Palette = typeof light;
export const darkScheme = matchMedia("(prefers-color-scheme: dark)");
export const currentPalette = () => (darkScheme.matches ? dark : light);
