import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launch, screens } from "./browser";
import { Server } from "./server";

const WAIT_MS = 45_000;

/**
 * Gives a test file its own server and browser. Every test then also fails on an uncaught error, a breach of the
 * Content-Security-Policy, an alert, or a request to another host.
 */
export function harness(flags?: string[]) {
  let server: Server;
  let browser: Browser;
  const faults: string[] = [];

  beforeAll(async () => {
    server = await Server.start(flags);
    browser = await launch();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.dispose();
  });

  return {
    get server() {
      return server;
    },
    /** What has gone wrong so far in this test. */
    faults,
    /** Opens a path as a new person: nothing is shared with other pages. `prepare` runs before it loads. */
    async open(path: string, options: BrowserContextOptions = {}, prepare?: (page: Page) => Promise<unknown>) {
      const context = await browser.newContext({
        ...screens.desktop,
        locale: "en-US",
        baseURL: server.url,
        ...options,
      });
      context.setDefaultTimeout(WAIT_MS);
      context.on("weberror", (error) => faults.push(`uncaught: ${error.error().stack}`));
      context.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) faults.push(message.text());
      });
      context.on("request", (request) => {
        if (!request.url().startsWith(server.url)) faults.push(`request to ${request.url()}`);
      });
      context.on("dialog", (dialog) => {
        faults.push(`dialog: ${dialog.message()}`);
        void dialog.dismiss();
      });
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(path);
      return page;
    },
  };
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

/** Waits until the page shows a text. */
export const sees = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();
