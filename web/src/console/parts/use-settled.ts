import { useEffect, useState } from "preact/hooks";

const PAUSE_MS = 250;

/** Follows a text once it has stopped changing, so that typing makes one request and not one a key. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
