import { expect, test } from "vitest";
import { scan, screens } from "./support/browser";
import { checkOut } from "./support/driver";
import { button, harness, sees } from "./support/harness";

const app = harness();

test.each(["kiosk", "kioskPortrait"] as const)(
  "%s: counts by level and feature, FULL, and two codes",
  async (screen) => {
    const slots = [
      { id: "1", level: "B1", features: ["ev"] },
      { id: "2", level: "B2" },
    ];
    const lot = await app.server.addLot({ slots });
    const page = await app.open(`/kiosk/${lot}`, screens[screen]);
    const rows = () => page.getByRole("listitem").allTextContents();
    await expect.poll(rows).toEqual(["B11", "B21", "1EV"]);
    expect(await scan(page.getByRole("img", { name: "Scan to reserve" }))).toBe(`${app.server.url}/?lot=${lot}`);
    expect(await scan(page.getByRole("img", { name: "Scan to pay and leave" }))).toBe(`${app.server.url}/exit/${lot}`);

    await app.server.hold(lot, { slot: "1" });
    await expect.poll(rows).toEqual(["B1Full", "B21", "0EV"]);
    await app.server.hold(lot);
    await page.getByRole("status").getByText("FULL").waitFor();
  },
);

test("a kiosk for a lot that is not there says so", async () => {
  await sees(await app.open("/kiosk/nowhere", screens.kiosk), "There is no such car park");
});

test("a walk-in pays at the exit page, and the gate then opens", async () => {
  const lot = await app.server.addLot({ tariff: { per_hour: 300, step_minutes: 60 } });
  const car = { plate: "AB-123 C" };
  await app.server.gate(lot, "in", car);
  const page = await app.open(`/exit/${lot}`, screens.phone);
  await page.getByLabel("Number plate").fill("ZZ 999");
  await button(page, "Find my car").click();
  await sees(page, "No such car");
  await page.getByLabel("Number plate").fill("ab123c");
  await button(page, "Find my car").click();
  await page.getByRole("heading", { name: "Amount due $3.00" }).waitFor();
  expect(await app.server.gate(lot, "out", car)).toMatchObject({ open: false, due: 300 });

  await checkOut(page);
  await sees(page, "You may leave");
  expect(await app.server.gate(lot, "out", car)).toMatchObject({ open: true });
});

test("a booked car finds by its code that nothing is due", async () => {
  const lot = await app.server.addLot();
  const { reservation, pay } = await app.server.hold(lot);
  await pay();
  await expect.poll(async () => (await app.server.reservations(lot))[0]?.state).toBe("confirmed");
  await app.server.gate(lot, "in", { code: reservation.code });
  const page = await app.open(`/exit/${lot}`, screens.phone);
  await button(page, "Pass code").click();
  await page.getByLabel("Pass code").fill(reservation.code);
  await button(page, "Find my car").click();
  await sees(page, "You may leave");
});
