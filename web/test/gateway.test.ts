import { afterAll, expect, test } from "vitest";
import { scan, seriousFindings } from "./support/browser";
import { goTo, openConsole, rows, startTask } from "./support/console";
import { holdBest, pass } from "./support/driver";
import { Gateway } from "./support/gateway";
import { button, harness, sees } from "./support/harness";

const gateway = await Gateway.start();
afterAll(() => gateway.close());
const app = harness(["--guests", ...gateway.flags]);

test("a driver pays by scanning the gateway's QR code", async () => {
  const lot = await app.server.addLot();
  const page = await app.open(`/?lot=${lot}`);
  await holdBest(page);
  await button(page, "Pay $6.00").click();
  await gateway.pay(app.server.url, await scan(page.getByRole("img", { name: "Scan with your payment app" })));
  await pass(page).waitFor();
  expect(await app.server.reservations(lot)).toMatchObject([{ state: "confirmed", paid: 600 }]);
});

test("the console lists a failed refund until a retry pays it", async () => {
  const lot = await app.server.addLot();
  const { reservation, token } = await app.server.hold(lot, { plate: "AB123" });
  const path = `/v1/reservations/${reservation.id}/pay`;
  const { payment } = await app.server.api<{ payment: { qr: string } }>("POST", path, {}, token);
  await gateway.pay(app.server.url, payment.qr);

  gateway.refundFailure = "<b>account closed</b>";
  const page = await openConsole(app, `lot=${lot}&view=reservations`);
  await startTask(page, "AB123", "Refund");
  await button(page, "Refund $6.00").click();
  await page.getByRole("link", { name: "Payment problems 1" }).click();
  await sees(page, "<b>account closed</b>");
  expect(await rows(page).allTextContents()).toEqual([expect.stringMatching(/^Failed refund.*\$6\.00/)]);
  expect(await seriousFindings(page)).toEqual([]);

  gateway.refundFailure = undefined;
  await button(page, "Retry").click();
  await button(page, "Retry the refund").click();
  await sees(page, "No payment or refund needs attention.");
  await expect.poll(() => [...gateway.refunded.values()]).toEqual([600]);
  await goTo(page, "Action log");
  await sees(page, "Retried a refund");
});
