import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { screens, seriousFindings } from "./support/browser";
import { booked, checkFile, field, openConsole, startTask } from "./support/console";
import { button, harness, sees } from "./support/harness";

const app = harness();
const MARKUP = "<img id=planted src=x onerror=alert(1)>";

/** A lot with something in every list, and markup wherever people choose the words. */
async function busyLot(): Promise<string> {
  const { server } = app;
  const slots = [MARKUP, "A-2", "A-3", "A-4"].map((id, i) => ({ id, level: i < 2 ? MARKUP : "B2", zone: MARKUP }));
  const bands = [{ from: "22:00", to: "06:00", per_hour: 100 }];
  const lot = await server.addLot({ name: MARKUP, slots, tariff: { per_hour: 300, bands } });
  await booked(server, lot, { slot: MARKUP, plate: "AB123" });
  const closure = { slots: ["A-4"], end: new Date(Date.now() + 3_600_000), note: MARKUP };
  await server.api("PUT", `/v1/lots/${lot}/closures/works`, closure, server.token("operator", MARKUP));
  await server.gate(lot, "out", { plate: "ZZ999" });
  return lot;
}

async function faultsOf(page: Page): Promise<string[]> {
  await page.getByText("Loading…").first().waitFor({ state: "detached" });
  // Contrast cannot be judged in the middle of a fade.
  await page.waitForFunction(() => document.getAnimations().every(({ playState }) => playState !== "running"));
  const faults = await seriousFindings(page);
  if (await page.locator("#planted").count()) faults.push("a name became markup");
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  if (width > (page.viewportSize()?.width ?? 0)) faults.push(`the page is ${width} px wide`);
  return faults;
}

test.each([
  ["phone", "dark"],
  ["desktop", "light"],
] as const)("every view fits, passes axe and keeps names as text (%s, %s)", async (screen, colorScheme) => {
  const lot = await busyLot();
  const page = await openConsole(app, "", { ...screens[screen], colorScheme });
  const check = async (sign: string) => {
    await sees(page, sign);
    expect.soft(await faultsOf(page), sign).toEqual([]);
  };
  const visit = async (view: string, sign: string) => {
    if (screen === "phone") await button(page, "Menu").click();
    await page.getByRole("navigation").getByRole("link", { name: view }).click();
    await check(sign);
  };

  await check(MARKUP);
  await visit("Limits", "Rate limits");
  await page.goto("/console?view=new");
  await check("Lot id");
  await page.goto(`/console?lot=${lot}`);
  await field(page, "Find a bay").fill(MARKUP);
  await button(page, "Show").click();
  await check("AB123");
  await button(page, "Close this bay").click();
  await check("Leave it blank to start now.");
  await button(page, "See who is affected").click();
  await check("This affects 1 reservation");
  await page.keyboard.press("Escape");
  await visit("Reservations", "Confirmed");
  await startTask(page, "AB123", "Move");
  await check(`The reservation leaves bay ${MARKUP}`);
  await button(page, "Back").click();
  await check("Driver");
  await page.keyboard.press("Escape");
  await visit("Closures", "In force");
  await visit("Daily report", "Show as a table");
  await visit("Payment problems", "No payment or refund needs attention.");
  await visit("Compensations", "Nothing has needed putting right.");
  await visit("Action log", "Unknown car let out");
  await visit("Tariff", "an hour");
  await visit("Settings", "Refunds and privacy");
  await visit("Import bays", "Name the columns");
  await checkFile(page, `id\n${MARKUP}\n`);
  await check("What this import would do");
  if (screen === "phone") await button(page, "Menu").click();
  await button(page, "Sign out").click();
  await check("Operator token");
});
