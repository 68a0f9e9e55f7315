/** What a token says of its bearer. The server is the judge; this only keeps the console from offering too much. */
export interface Claims {
  subject: string;
  /** In milliseconds since 1970. */
  expires: number;
  /** Undefined for all lots. */
  lots?: string[];
}

/** Undefined for text that is not a JWT. */
export function readClaims(token: string): Claims | undefined {
  const payload = /^[\w-]+\.([\w-]+)\.[\w-]+$/.exec(token)?.[1] ?? "";
  try {
    const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const { sub, exp, lots } = JSON.parse(new TextDecoder().decode(bytes));
    return { subject: String(sub), expires: Number(exp) * 1000, lots: lots == null ? undefined : [lots].flat() };
  } catch {
    return undefined;
  }
}
