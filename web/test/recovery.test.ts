import { expect, test } from "vitest";
import { scan, screens } from "./support/browser";
import { book, holdBest, offlineReady, pass } from "./support/driver";
import { harness, sees } from "./support/harness";

const app = harness();

test.each(["SIGTERM", "SIGKILL"] as const)("an open map and kiosk outlive a restart by %s", async (signal) => {
  const lot = await app.server.addLot();
  await app.server.hold(lot);
  const [map, kiosk] = [await app.open(`/?lot=${lot}`), await app.open(`/kiosk/${lot}`, screens.kiosk)];
  const sign = () => kiosk.getByRole("status").innerText();
  await sees(map, "5 free");
  await expect.poll(sign).toMatch(/^5\s+spaces free$/);

  await app.server.stop(signal);
  await sees(map, "Reconnecting");
  expect(await map.getByText("5 free").count()).toBe(0);
  await expect.poll(sign).toMatch(/^Count not available\D+$/);

  await app.server.resume();
  await app.server.hold(lot);
  await sees(map, "4 free");
  await holdBest(map);
  await expect.poll(sign).toMatch(/^3\s+spaces free$/);
});

test("a kiosk that is switched on while the server is away recovers alone", async () => {
  const lot = await app.server.addLot({ name: "North Gate" });
  const kiosk = await app.open(`/kiosk/${lot}`, screens.kiosk);
  await offlineReady(kiosk);
  await app.server.stop();
  await kiosk.reload();
  await sees(kiosk, "Count not available");
  await app.server.resume();
  await sees(kiosk, "spaces free");
  await sees(kiosk, "North Gate");
});

test("the pass opens with no signal", async () => {
  const lot = await app.server.addLot({ name: "Deep Garage", slots: [{ id: "x1", label: "B-07", level: "B3" }] });
  const page = await app.open(`/?lot=${lot}`, screens.phone);
  await book(page);
  await offlineReady(page);
  const [reservation] = await app.server.reservations(lot);

  await app.server.stop();
  await page.context().setOffline(true);
  await page.goto("/");
  await page.getByRole("link", { name: /Bay B-07/ }).click();
  await sees(page, "Deep Garage");
  await sees(page, "Level B3");
  expect(await scan(pass(page))).toBe(reservation?.code);
  await app.server.resume();
});

test("Chromium finds the manifest and its icons fit to install", async () => {
  const page = await app.open("/", screens.phone);
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { display, icons } = JSON.parse(data ?? "") as { display: string; icons: { src: string; sizes: string }[] };
  expect(display).toBe("standalone");
  for (const { src, sizes } of icons) {
    const measure = async (src: string) => {
      const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
      return `${width}x${height}`;
    };
    expect(await page.evaluate(measure, src)).toBe(sizes);
  }
  expect(icons.map(({ sizes }) => sizes)).toEqual(expect.arrayContaining(["192x192", "512x512"]));
});
