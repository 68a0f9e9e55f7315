/** Line drawings on a 24-unit square, as SVG paths, so that the canvas and the page show the same ones. */
export const glyphs = {
  ev: "M13.5 2.5 5 13.5h6l-.5 8 8.5-11h-6z",
  accessible: "M10 2.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3M10 8v6.5h6l3 6 2-.8M10 10.5h5.5M6.5 11a5.5 5.5 0 1 0 8 7",
  family:
    "M8 3a2 2 0 1 0 0 4 2 2 0 0 0 0-4M6 21v-5H4.5v-4a2 2 0 0 1 2-2h3a2 2 0 0 1 2 2v4H10v5M17.5 8.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3M16 21v-3h-1v-2a1.5 1.5 0 0 1 1.5-1.5h2A1.5 1.5 0 0 1 20 16v2h-1v3",
  held: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7.5V12l3 2",
  reserved: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  closed: "M5 5l14 14M19 5 5 19",
  mine: "M4.5 12.5l5 5 10-11",
};

export type GlyphName = keyof typeof glyphs;

export const ICON_FEATURES = ["ev", "accessible", "family"] as const;

export const featureGlyph = (feature: string) => ICON_FEATURES.find((known) => known === feature);
