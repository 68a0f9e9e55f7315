import { expect, test, vi } from "vitest";
import { advance, seeded, setUp } from "./fake.js";

const ping = () => ({ type: "ping", time: new Date().toISOString() });

test("reconnect delays spread over the whole of a doubling, capped range", async () => {
  const ceilings = [500, 1000, 2000, 4000, 8000, 15_000, 15_000];
  const delays: number[][] = ceilings.map(() => []);
  for (let seed = 1; seed <= 40; seed++) {
    const { client, last } = setUp({ random: seeded(seed) });
    for (const seen of delays) {
      const failedAt = Date.now();
      last().dispatchEvent(new Event("close"));
      vi.advanceTimersToNextTimer();
      seen.push(last().createdAt - failedAt);
    }
    client.close();
  }
  ceilings.forEach((ceiling, attempt) => {
    const seen = delays[attempt] ?? [];
    expect(Math.min(...seen)).toBeLessThan(ceiling * 0.2);
    expect(Math.max(...seen)).toBeGreaterThan(ceiling * 0.8);
    expect(Math.max(...seen)).toBeLessThanOrEqual(ceiling);
  });
});

test("the backoff starts over after a ping, and not after a mere open", async () => {
  const { last, accept } = setUp({ random: () => 1 });
  const delayAfterDrop = async () => {
    const droppedAt = Date.now();
    await last().emit("close");
    vi.advanceTimersToNextTimer();
    return last().createdAt - droppedAt;
  };
  await accept();
  expect(await delayAfterDrop()).toBe(500);
  await accept();
  expect(await delayAfterDrop()).toBe(1000);
  await (await accept()).push(ping());
  expect(await delayAfterDrop()).toBe(500);
});

test("pings are answered, and two missing ones end the connection", async () => {
  const { sockets, accept } = setUp();
  const socket = await accept();
  await advance(30_000);
  await socket.push(ping());
  expect(socket.frames).toEqual([{ op: "pong" }]);
  await advance(34_999);
  expect(socket.closed).toBe(false);
  await advance(501);
  expect(socket.closed).toBe(true);
  expect(sockets).toHaveLength(2);
});

test("a connect that hangs is given up", async () => {
  const { sockets } = setUp();
  await advance(10_500);
  expect(sockets.map((socket) => socket.closed)).toEqual([true, false]);
});

test("wake skips the backoff, spares a live connection and replaces one that slept", async () => {
  const { client, sockets, last, accept } = setUp({ random: () => 1 });
  await last().emit("close");
  client.wake();
  expect(sockets).toHaveLength(2);
  await accept();
  client.wake();
  expect(sockets).toHaveLength(2);
  vi.setSystemTime(Date.now() + 600_000);
  client.wake();
  expect(sockets).toHaveLength(3);
});

test("now is the server's clock, allowing for the round trip", async () => {
  const { client, accept } = setUp();
  const socket = await accept();
  client.watchCounts("a", () => {});
  await advance(200);
  await socket.reply("subscribe", { time: "2030-01-01T00:00:00Z" });
  await advance(1000);
  expect(new Date(client.now()).toISOString()).toBe("2030-01-01T00:00:01.100Z");
});

test("a week of drops leaves no timers behind, and close leaves none at all", async () => {
  const { client, last, accept } = setUp();
  client.watchCounts("a", () => {});
  for (let hour = 0; hour < 7 * 24; hour++) {
    await accept();
    await last().emit("close");
    expect(vi.getTimerCount()).toBe(1);
    vi.advanceTimersToNextTimer();
  }
  await accept();
  const pending = client.request("quote", { lot: "a", minutes: 1 }).catch((error) => error.code);
  await advance();
  client.close();
  expect(await pending).toBe("unavailable");
  client.wake();
  expect(vi.getTimerCount()).toBe(0);
});
