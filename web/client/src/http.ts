import { ParklockError } from "./error.js";
import type { WireError } from "./wire.js";

const TIMEOUT_MS = 30_000;

/**
 * Makes one call to the HTTP API, with no retry. `body` is sent as JSON, unless it is bytes, and `key` as the
 * Idempotency-Key. Every failure is a ParklockError.
 */
export async function fetchJson<T>(
  url: string,
  { method, body, token, key }: { method?: string; body?: object; token?: string; key?: string } = {},
): Promise<T> {
  const raw = body instanceof ArrayBuffer;
  const headers: Record<string, string> = {};
  if (body) headers["Content-Type"] = raw ? "application/octet-stream" : "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  if (key) headers["Idempotency-Key"] = key;

  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: method ?? (body ? "POST" : "GET"),
      headers,
      body: raw ? body : JSON.stringify(body),
      signal: abort.signal,
    });
    if (response.status === 204) return undefined as T;
    if (response.ok) return (await response.json()) as T;
    // A proxy in front of the server answers in its own way.
    const { error } = (await response.json().catch(() => ({}))) as { error?: WireError };
    const retryAfterMs = error?.retry_after_ms ?? (Number(response.headers.get("Retry-After")) * 1000 || undefined);
    throw new ParklockError(error?.code ?? "unavailable", error?.message ?? `HTTP ${response.status}`, retryAfterMs);
  } catch (error) {
    throw error instanceof ParklockError ? error : new ParklockError("unavailable", String(error));
  } finally {
    clearTimeout(timer);
  }
}
