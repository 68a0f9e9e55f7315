import { expect, test } from "vitest";
import { addDays, dateIn, dayStart, instant } from "./times";

test.each([
  ["2027-03-01", "Asia/Tokyo", "2027-02-28T15:00:00.000Z"],
  ["2027-03-29", "Europe/Berlin", "2027-03-28T22:00:00.000Z"],
  ["2024-09-08", "America/Santiago", "2024-09-08T04:00:00.000Z"],
])("%s in %s starts at %s", (date, zone, start) => {
  expect(instant(dayStart(date, zone))).toBe(start);
  expect(dateIn(Date.parse(start), zone)).toBe(date);
  expect(dateIn(Date.parse(start) - 1, zone)).toBe(addDays(date, -1));
});
