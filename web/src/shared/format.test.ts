import { expect, test } from "vitest";
import { countdown, fromWallTime, money, toWallTime } from "./format";
import { chooseLanguage } from "./i18n";

test.each([
  [1250, "USD", "12.50"],
  [1250, "JPY", "1,250"],
  [1250, "KWD", "1.250"],
  [500_025, "IDR", "5,000.25"],
])("%i in the minor unit of %s is %s", (amount, currency, shown) => {
  expect(money(amount, currency).replace(/[^\d.,]/g, "")).toBe(shown);
});

test("a countdown reaches zero only when the time is up", () => {
  expect([-5, 0, 1, 59_001, 3_725_000].map(countdown)).toEqual(["0:00", "0:00", "0:01", "1:00", "1:02:05"]);
});

test.each([
  ["2027-03-01T00:15", "Asia/Shanghai", "2027-02-28T16:15:00Z"],
  ["2027-03-28T03:30", "Europe/Berlin", "2027-03-28T01:30:00Z"],
  ["2027-10-31T02:30", "Europe/Berlin", "2027-10-31T00:30:00Z"],
  ["2027-06-01T12:00", "Asia/Kathmandu", "2027-06-01T06:15:00Z"],
])("%s in %s is %s", (wall, zone, instant) => {
  expect(fromWallTime(wall, zone)).toBe(Date.parse(instant));
  expect(toWallTime(Date.parse(instant), zone)).toBe(wall);
});

test("a time that the clocks skip, or none, is no instant", () => {
  expect(fromWallTime("2027-03-28T02:30", "Europe/Berlin")).toBeNaN();
  expect(fromWallTime("", "UTC")).toBeNaN();
});

test("the language is the browser's first that the pages speak", () => {
  expect(chooseLanguage(["de", "zh-Hans-SG", "en"])).toEqual({ language: "zh", locale: "zh-CN" });
  expect(chooseLanguage(["en-GB", "zh"])).toEqual({ language: "en", locale: "en-GB" });
  expect(chooseLanguage(["en-!!", "fr"])).toEqual({ language: "en", locale: "en" });
  expect(chooseLanguage([])).toEqual({ language: "en", locale: "en" });
});
