import { ParklockError } from "./error.js";
import type { ClientOptions, Socket } from "./options.js";
import { backoff, type Timer } from "./timing.js";
import type { Push, Reply } from "./wire.js";

const PING_INTERVAL_MS = 15_000;
const SILENCE_MS = 2 * PING_INTERVAL_MS + 5_000;
const CONNECT_TIMEOUT_MS = 10_000;
const REPLY_TIMEOUT_MS = 10_000;
const MAX_FRAME_BYTES = 16 * 1024;

interface Events {
  up(): void;
  down(): void;
  push(push: Push): void;
}

interface Call {
  sentAt: number;
  timer: Timer;
  resolve(reply: object): void;
  reject(error: ParklockError): void;
}

/** One connection that keeps coming back. It queues nothing: what cannot be sent now fails now. */
export class Link {
  online = false;
  /** The server's clock less this device's. */
  clockOffset = 0;

  private socket?: Socket;
  /** The reconnect delay while there is no socket; otherwise the watch for silence. */
  private timer?: Timer;
  private failures = 0;
  private heardAt = 0;
  private nextId = 1;
  private readonly calls = new Map<number, Call>();

  constructor(
    private readonly url: string,
    private readonly WebSocket: NonNullable<ClientOptions["WebSocket"]>,
    private readonly random: () => number,
    private readonly events: Events,
  ) {}

  /** Drops the socket, if there is one, and connects at once. */
  connect(): void {
    this.close();
    const socket = new this.WebSocket(this.url);
    this.socket = socket;
    this.heardAt = Date.now();
    this.timer = setTimeout(() => this.fail(), CONNECT_TIMEOUT_MS);
    const fail = () => {
      if (this.socket === socket) this.fail();
    };
    socket.addEventListener("close", fail);
    socket.addEventListener("error", fail);
    socket.addEventListener("open", () => {
      if (this.socket !== socket) return;
      this.online = true;
      this.heard();
      this.events.up();
    });
    socket.addEventListener("message", ({ data }) => {
      if (this.socket === socket) this.receive(String(data));
    });
  }

  /** Connects at once, unless the socket is known to be alive. Timers do not run while a device sleeps. */
  wake(): void {
    if (!this.socket || Date.now() - this.heardAt > PING_INTERVAL_MS + 2_000) this.connect();
  }

  close(reconnectInMs?: number): void {
    const { socket, online } = this;
    clearTimeout(this.timer);
    // Set before listeners run, so that one of them can close for good.
    if (reconnectInMs !== undefined) this.timer = setTimeout(() => this.connect(), reconnectInMs);
    this.socket = undefined;
    this.online = false;
    socket?.close();
    for (const id of this.calls.keys()) this.take(id)?.reject(new ParklockError("unavailable", "connection lost"));
    if (online) this.events.down();
  }

  call(op: string, fields: object, timeoutMs = REPLY_TIMEOUT_MS): Promise<object> {
    return new Promise((resolve, reject) => {
      if (!this.online) throw new ParklockError("offline", "not connected");
      const id = this.nextId++;
      const frame = JSON.stringify({ ...fields, id, op });
      if (new TextEncoder().encode(frame).length > MAX_FRAME_BYTES) {
        throw new ParklockError("bad_request", `a request must be at most ${MAX_FRAME_BYTES} bytes`);
      }
      const sentAt = Date.now();
      const giveUp = () => {
        this.take(id)?.reject(new ParklockError("unavailable", "no reply"));
        if (timeoutMs >= REPLY_TIMEOUT_MS && this.heardAt <= sentAt) this.fail();
      };
      this.calls.set(id, { sentAt, resolve, reject, timer: setTimeout(giveUp, Math.min(timeoutMs, REPLY_TIMEOUT_MS)) });
      this.socket?.send(frame);
    });
  }

  private take(id: number): Call | undefined {
    const call = this.calls.get(id);
    this.calls.delete(id);
    clearTimeout(call?.timer);
    return call;
  }

  private fail(): void {
    this.close(backoff(this.failures++, this.random));
  }

  private heard(): void {
    this.heardAt = Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fail(), SILENCE_MS);
  }

  private receive(text: string): void {
    let frame: Reply | Push | { type: "ping"; time: string } | null;
    try {
      frame = JSON.parse(text);
    } catch {
      frame = null;
    }
    if (!frame) {
      this.fail();
      return;
    }
    this.heard();
    if (frame.type === "ping") {
      // Only now has the connection proved itself: a server that accepts and then drops must not be hammered.
      this.failures = 0;
      this.setClock(frame.time, Date.now());
      this.socket?.send('{"op":"pong"}');
    } else if (frame.type === "reply") {
      this.settle(frame);
    } else {
      this.events.push(frame);
    }
  }

  private settle(reply: Reply): void {
    const call = this.take(reply.id);
    if (!call) return;
    if (reply.time) this.setClock(reply.time, (call.sentAt + Date.now()) / 2);
    if (reply.ok) call.resolve(reply);
    else call.reject(new ParklockError(reply.error.code, reply.error.message, reply.error.retry_after_ms));
  }

  private setClock(serverTime: string, localTime: number): void {
    this.clockOffset = Date.parse(serverTime) - localTime;
  }
}
