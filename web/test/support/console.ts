import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { button, type harness } from "./harness";
import type { Server } from "./server";

/** Opens the console, signed in as the server's operator. */
export async function openConsole(app: ReturnType<typeof harness>, query = "", options?: BrowserContextOptions) {
  return app.open(`/console?${query}#token=${app.server.operator}`, options);
}

/** Holds a slot as a new driver, and pays. */
export async function booked(server: Server, lot: string, fields: object = {}) {
  const hold = await server.hold(lot, fields);
  await hold.pay();
  return hold.reservation;
}

export const goTo = (page: Page, view: string) =>
  page.getByRole("navigation").getByRole("link", { name: view }).click();

export const field = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true });

/** The body rows of the tables on show. */
export const rows = (page: Page) => page.locator("tbody > tr").filter({ visible: true });

/** The large numbers on show, by name. */
export const figures = (page: Page) =>
  page
    .locator(".figures dt")
    .evaluateAll((names) =>
      Object.fromEntries(names.map((name) => [name.textContent, name.nextElementSibling?.textContent])),
    );

/** Opens a car's reservation from the list, and starts one of its tasks. */
export async function startTask(page: Page, car: string, task: string): Promise<void> {
  await button(page, `Open ${car}`).click();
  await button(page, task).click();
}

/** Chooses a file of bays, and has it checked. */
export async function checkFile(page: Page, content: string | Buffer): Promise<void> {
  const buffer = typeof content === "string" ? Buffer.from(content) : content;
  await page.locator("input[type=file]").setInputFiles({ name: "bays.csv", mimeType: "text/csv", buffer });
  await button(page, "Check").click();
}
