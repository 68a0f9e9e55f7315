import type { Page } from "playwright-core";
import { button, sees } from "./harness";

export async function chooseBay(page: Page, bay: string): Promise<void> {
  await button(page, "List of free bays").click();
  await button(page, `${bay} Free`).click();
}

export async function holdBest(page: Page): Promise<void> {
  await button(page, "Hold the best bay").click();
  await sees(page, "Time left to pay");
}

/** Goes to the sandbox's checkout and back. */
export async function checkOut(page: Page, answer: "Pay" | "Decline" = "Pay"): Promise<void> {
  await button(page, /^Pay \$/).click();
  await page.waitForURL(/\/v1\/payments\//);
  await page.getByRole("button", { name: answer }).click();
  await page.waitForURL((url) => !url.pathname.startsWith("/v1/"));
}

export const pass = (page: Page) => page.getByRole("img", { name: "Your pass as a QR code" });

export async function book(page: Page): Promise<void> {
  await holdBest(page);
  await checkOut(page);
  await pass(page).waitFor();
}

export const offlineReady = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);
