// Measures the map's frame times with 5,000 slots on one level and 200 changes a second: npm run measure
import { setTimeout as pause } from "node:timers/promises";
import { launch, screens } from "./support/browser";
import { Server } from "./support/server";

const SLOTS = 5_000;
const BATCH = 10;
const BATCH_MS = 50;
const SAMPLE_MS = 5_000;

const server = await Server.start();
const browser = await launch();
try {
  const lot = await server.addLot({ slots: Array.from({ length: SLOTS }, (_, i) => ({ id: `S-${i}` })) });
  const page = await browser.newPage(screens.desktop);
  await page.goto(`${server.url}/?lot=${lot}`);
  await page.getByText("5,000 free").waitFor();

  let changes = 0;
  // Stepping by a prime scatters the changes, and each round undoes the one before.
  const reading = (n: number) => ({
    slot: `S-${(n * 1327) % SLOTS}`,
    occupied: Math.floor(n / SLOTS) % 2 === 0,
    at: new Date().toISOString(),
  });

  const measure = async (name: string, { load, pan }: { load: boolean; pan: boolean }) => {
    const sampling = page.evaluate(
      async ({ ms, pan }) => {
        const mouse = (type: string, clientX: number) =>
          document
            .querySelector(".plan-view")
            ?.dispatchEvent(new MouseEvent(type, { bubbles: true, clientX, clientY: 400, buttons: 1 }));
        const gaps: number[] = [];
        const start = await new Promise<number>(requestAnimationFrame);
        if (pan) mouse("mousedown", 800);
        for (let last = start; last - start < ms; ) {
          if (pan) mouse("mousemove", 800 + 100 * Math.sin((last - start) / 300));
          const now = await new Promise<number>(requestAnimationFrame);
          gaps.push(now - last);
          last = now;
        }
        if (pan) mouse("mouseup", 800);
        return gaps.sort((a, b) => a - b);
      },
      { ms: SAMPLE_MS, pan },
    );
    const sent: Promise<unknown>[] = [];
    for (const start = Date.now(); load && sent.length < SAMPLE_MS / BATCH_MS; ) {
      const readings = Array.from({ length: BATCH }, () => reading(changes++));
      sent.push(server.api("POST", `/v1/lots/${lot}/sensors`, { readings }));
      await pause(Math.max(0, start + sent.length * BATCH_MS - Date.now()));
    }
    const [gaps] = await Promise.all([sampling, ...sent]);
    const at = (share: number) => gaps[Math.floor(share * (gaps.length - 1))]?.toFixed(1);
    const shown = await page.locator(".bar-title .muted").textContent();
    console.log(`${name}: median ${at(0.5)} ms, p95 ${at(0.95)} ms, ${gaps.length} frames; the page shows ${shown}`);
  };

  await measure("no changes", { load: false, pan: false });
  await measure("200 changes a second", { load: true, pan: false });
  await measure("the same, while dragging", { load: true, pan: true });
} finally {
  await browser.close();
  await server.dispose();
}
