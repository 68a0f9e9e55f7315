import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

export const route = signal(new URLSearchParams(location.search));

addEventListener("popstate", () => {
  route.value = new URLSearchParams(location.search);
});

type Target = { lot?: string; reservation?: string; view?: "reservations" };

function href(target: Target): string {
  const query = new URLSearchParams(target);
  const lang = route.peek().get("lang");
  if (lang) query.set("lang", lang);
  return String(query) ? `/?${query}` : "/";
}

export function go(target: Target): void {
  history.pushState(null, "", href(target));
  route.value = new URLSearchParams(location.search);
}

export function Link(props: { to: Target; class?: string; label?: string; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(props.to);
  };
  return (
    <a href={href(props.to)} class={props.class} aria-label={props.label} onClick={follow}>
      {props.children}
    </a>
  );
}
