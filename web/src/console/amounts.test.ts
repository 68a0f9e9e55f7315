import { expect, test } from "vitest";
import { amountText, MAX_AMOUNT, parseAmount } from "./amounts";

test.each([
  ["19.99", "USD", 1999],
  ["1.1", "USD", 110],
  [".5", "USD", 50],
  [" 2,50 ", "EUR", 250],
  ["１２。５", "CNY", 1250],
  ["500", "JPY", 500],
  ["1.005", "KWD", 1005],
  ["5000", "IDR", 500_000],
])("%j in %s is %i", (text, currency, amount) => {
  expect(parseAmount(text, currency)).toBe(amount);
});

test.each([
  ["", "USD"],
  [".", "USD"],
  ["-1", "USD"],
  ["1e3", "USD"],
  ["1.005", "USD"],
  ["1,500", "USD"],
  ["1,500", "KWD"],
  ["1.000", "JPY"],
  ["0.5", "JPY"],
  ["1000000000.01", "USD"],
])("%j in %s is refused", (text, currency) => {
  expect(parseAmount(text, currency)).toBeNaN();
});

test.each(["USD", "JPY", "KWD", "CLF"])("what is shown in %s is read back unchanged", (currency) => {
  for (const amount of [0, 1, 29, 1005, 123_456_789, MAX_AMOUNT - 1, MAX_AMOUNT]) {
    expect(parseAmount(amountText(amount, currency), currency)).toBe(amount);
  }
});
