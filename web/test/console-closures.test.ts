import { expect, test } from "vitest";
import { booked, field, figures, goTo, openConsole, rows } from "./support/console";
import { button, harness, sees } from "./support/harness";

const app = harness();
const slots = [
  ...["A-1", "A-2"].map((id) => ({ id, level: "B1", zone: "A" })),
  ...["B-1", "B-2"].map((id) => ({ id, level: "B1", zone: "B" })),
  { id: "C-1", level: "B2", zone: "C" },
];

test("a bay is closed from the plan, after its booking is shown, and reopened", async () => {
  const lot = await app.server.addLot({ slots });
  await booked(app.server, lot, { slot: "A-1", plate: "AB123" });
  const page = await openConsole(app, `lot=${lot}`);
  await field(page, "Find a bay").fill("a-1");
  await button(page, "Show").click();
  await sees(page, "AB123");
  await button(page, "Close this bay").click();
  await field(page, "Note").fill("Leak");
  await button(page, "See who is affected").click();
  await sees(page, "This affects 1 reservation");
  expect(await app.server.api("GET", `/v1/lots/${lot}/closures`)).toEqual({ closures: [] });

  await button(page, "Close for this period").click();
  await sees(page, "Closed, and 1 reservation moved.");
  await expect.poll(() => figures(page)).toMatchObject({ Free: "3", Reserved: "1", Closed: "1" });
  await button(page, "Reopen").click();
  await button(page, "Reopen now").click();
  await expect.poll(() => figures(page)).toMatchObject({ Free: "4", Closed: "0" });
});

test("closing a level names the booking that has nowhere to go", async () => {
  const lot = await app.server.addLot({ slots });
  for (const slot of ["A-1", "B-1"]) await booked(app.server, lot, { slot });
  const page = await openConsole(app, `lot=${lot}&view=closures`);
  await button(page, "Close bays").click();
  await button(page, "Zone or level").click();
  await field(page, "Level").selectOption("B1");
  await button(page, "See who is affected").click();
  await sees(page, "This affects 2 reservations");
  await button(page, "Close for this period").click();
  await sees(page, "Closed, but 1 reservation could not be moved");
  await button(page, "Done").click();
  await expect.poll(() => rows(page).allTextContents()).toEqual([expect.stringMatching(/^Level B1.*In force/)]);
  await goTo(page, "Live plan");
  await expect.poll(() => figures(page)).toMatchObject({ Free: "0" });
});

test("a zone's closure is planned in the lot's time, whatever the browser's", async () => {
  const lot = await app.server.addLot({ slots, timezone: "Asia/Shanghai" });
  const date = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  const page = await openConsole(app, `lot=${lot}&view=closures`, { timezoneId: "America/New_York" });
  await button(page, "Close bays").click();
  await button(page, "Zone or level").click();
  await field(page, "Zone").selectOption("B");
  await field(page, "From").fill(`${date}T09:00`);
  await button(page, "See who is affected").click();
  await sees(page, "The end must be after the start");
  await field(page, "Until").fill(`${date}T17:00`);
  await button(page, "See who is affected").click();
  await button(page, "Back").click();
  await expect.poll(() => page.evaluate(() => document.activeElement?.textContent)).toBe("See who is affected");
  await page.keyboard.press("Enter");
  await sees(page, "No reservation is affected.");
  await button(page, "Close for this period").click();
  await rows(page).getByText("Planned").waitFor();
  expect(await app.server.api("GET", `/v1/lots/${lot}/closures`)).toMatchObject({
    closures: [{ zone: "B", start: `${date}T01:00:00Z`, end: `${date}T09:00:00Z` }],
  });
});
