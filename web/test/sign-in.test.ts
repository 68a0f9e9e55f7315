import { expect, test } from "vitest";
import { holdBest } from "./support/driver";
import { button, harness, sees } from "./support/harness";

const app = harness([]);

test("without guests or a token, a driver can look, and is told how to sign in", async () => {
  const page = await app.open(`/?lot=${await app.server.addLot()}`);
  await sees(page, "6 free");
  await sees(page, "This car park has no guest bookings");
  expect(await button(page, "Hold the best bay").count()).toBe(0);
});

test("#token= signs in, leaves the address bar, and lasts until another driver's replaces it", async () => {
  const lot = await app.server.addLot();
  const page = await app.open(`/?lot=${lot}#token=${app.server.token("driver", "first")}`);
  await holdBest(page);
  await page.goBack();
  expect(page.url()).toBe(`${app.server.url}/?lot=${lot}`);
  await page.goto("/?view=reservations");
  await sees(page, "Bay A-1");
  await page.goto(`/?view=reservations#token=${app.server.token("driver", "second")}`);
  await sees(page, "You have no reservations");
});

test("a token that the server refuses is explained", async () => {
  const page = await app.open(`/?lot=${await app.server.addLot()}#token=not.a.token`);
  await sees(page, "Your sign-in has expired or was not accepted");
});
