import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { booked, field, goTo, openConsole, rows, startTask } from "./support/console";
import { button, harness, sees } from "./support/harness";

const app = harness();

async function oneBooking() {
  const lot = await app.server.addLot();
  await booked(app.server, lot, { slot: "A-1", plate: "AB123" });
  const page = await openConsole(app, `lot=${lot}&view=reservations`);
  return { lot, page, stored: async () => (await app.server.reservations(lot))[0] };
}

test("a reservation is found by a part of its plate or code, or by its state", async () => {
  const lot = await app.server.addLot();
  const { code } = await booked(app.server, lot, { plate: "沪A·12345" });
  await app.server.hold(lot, { plate: "XY-987-Z" });
  const page = await openConsole(app, `lot=${lot}&view=reservations`);
  const plates = () => rows(page).locator("strong").allTextContents();
  const [chinese, dutch] = [expect.stringContaining("12345"), expect.stringContaining("987")];
  await expect.poll(plates).toEqual([dutch, chinese]);

  for (const [part, plate] of [
    ["a 1234", chinese],
    ["y987z", dutch],
    [code.slice(1, -1).toLowerCase(), chinese],
  ]) {
    await field(page, "Plate or pass code").fill(part);
    await expect.poll(plates).toEqual([plate]);
  }
  await field(page, "State").selectOption("Held");
  await sees(page, "No reservation matches.");
  await field(page, "Plate or pass code").clear();
  await expect.poll(plates).toEqual([dutch]);
});

test("a move goes to the named bay or an equal one, and never to a taken one", async () => {
  const { lot, page } = await oneBooking();
  await app.server.hold(lot, { slot: "A-2" });
  await startTask(page, "AB123", "Move");
  await field(page, "New bay").fill("Z-9");
  await button(page, "Move it").click();
  await sees(page, "No single bay is called “Z-9”.");
  await field(page, "New bay").fill("A-2");
  await button(page, "Move it").click();
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await field(page, "New bay").fill("a-5");
  await button(page, "Move it").click();
  await sees(page, "Moved to bay A-5.");

  await startTask(page, "AB123", "Move");
  await button(page, "Move it").click();
  await sees(page, /Moved to bay A-[1346]\./);
  await goTo(page, "Action log");
  await sees(page, "A-1 → A-5");
  expect(await rows(page).first().textContent()).toMatch(/Moved.*test-operator.*A-5 → A-[1346]/);
});

test("a part is refunded, and cancelling returns the rest", async () => {
  const { page, stored } = await oneBooking();
  await startTask(page, "AB123", "Refund");
  await field(page, "Amount (USD)").fill("6.01");
  await button(page, "Refund").click();
  await sees(page, "Enter $0.01 to $6.00.");
  await field(page, "Amount (USD)").fill("2,50");
  await button(page, "Refund $2.50").click();
  await sees(page, "A refund of $2.50 is on its way.");
  expect(await stored()).toMatchObject({ state: "confirmed", refunded: 250 });

  await startTask(page, "AB123", "Cancel reservation");
  await sees(page, "the driver gets $3.50 back");
  await button(page, "Cancel it").click();
  await rows(page).getByText("Cancelled").waitFor();
  expect(await stored()).toMatchObject({ state: "cancelled", refunded: 600 });
});

test("a refund sent again after a lost answer is paid once", async () => {
  const { page, stored } = await oneBooking();
  await page.route(/\/refund$/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await startTask(page, "AB123", "Refund");
  await field(page, "Amount (USD)").fill("1");
  await button(page, "Refund $1.00").click();
  await sees(page, "it will not be refunded twice");
  await button(page, "Refund $1.00").click();
  await sees(page, "A refund of $1.00 is on its way.");
  expect(await stored()).toMatchObject({ refunded: 100 });
});

test("a parked car is marked as gone", async () => {
  const { lot, page, stored } = await oneBooking();
  await app.server.gate(lot, "in", { plate: "AB123" });
  await startTask(page, "AB123", "Mark as gone");
  await button(page, "The car has gone").click();
  await rows(page).getByText("Completed").waitFor();
  expect(await stored()).toMatchObject({ state: "completed" });
});

test("the export follows the search, and a driver's text is no formula in it", async () => {
  const { lot, page } = await oneBooking();
  const driver = app.server.token("driver", "=1+1");
  await app.server.api("POST", `/v1/lots/${lot}/holds`, { minutes: 60, plate: "FX777Q" }, driver);
  await field(page, "Plate or pass code").fill("FX777Q");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export CSV").click()]);
  expect(download.suggestedFilename()).toBe(`${lot}-reservations.csv`);
  const [, ...lines] = (await text(await download.createReadStream())).trim().split("\n");
  expect(lines).toEqual([expect.stringContaining("'=1+1")]);
  expect(lines[0]).not.toMatch(/(^|,)"?[=+@-]/);
});

test("a long list turns its pages", async () => {
  const lot = await app.server.addLot({ slots: Array.from({ length: 52 }, (_, i) => ({ id: `A-${i + 1}` })) });
  for (let i = 0; i < 52; i++) await app.server.gate(lot, "in", { plate: `CAR${100 + i}` });
  const page = await openConsole(app, `lot=${lot}&view=reservations`);
  await expect.poll(() => rows(page).count()).toBe(50);
  await button(page, "Older").click();
  await expect.poll(() => rows(page).count()).toBe(2);
  await button(page, "Newer").click();
  await expect.poll(() => rows(page).count()).toBe(50);
});
