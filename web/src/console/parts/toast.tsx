import { signal } from "@preact/signals";
import { CircleCheck } from "lucide-preact";

const SHOWN_MS = 6_000;
const message = signal("");
let timer = 0;

/** Says that something has been done. */
export function announce(text: string): void {
  message.value = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    message.value = "";
  }, SHOWN_MS);
}

export function Toast() {
  return (
    <div class="toast" role="status">
      {message.value && (
        <p>
          <CircleCheck />
          {message.value}
        </p>
      )}
    </div>
  );
}
