import { expect, test } from "vitest";
import { findBay } from "./bays";

const slots = [
  { id: "A-1" },
  { id: "7", label: "8" },
  { id: "way/5", label: "7" },
  { id: "up", label: "9" },
  { id: "down", label: "9" },
];

test.each([
  [" ａ-1 ", "A-1"],
  ["7", "way/5"],
  ["down", "down"],
  ["9", undefined],
  ["", undefined],
])("the typed name %j means %s", (typed, id) => {
  expect(findBay({ slots }, typed)?.id).toBe(id);
});
