import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { queryOf } from "./api";

export const route = signal(new URLSearchParams(location.search));

addEventListener("popstate", () => {
  route.value = new URLSearchParams(location.search);
});

type Target = { lot?: string; view?: string; lang?: string };

export function href(target: Target): string {
  const query = String(queryOf({ lang: route.peek().get("lang") ?? undefined, ...target }));
  return query ? `/console?${query}` : "/console";
}

export function go(target: Target): void {
  history.pushState(null, "", href(target));
  route.value = new URLSearchParams(location.search);
}

export function Link(props: { to: Target; class?: string; current?: boolean; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(props.to);
  };
  return (
    <a href={href(props.to)} class={props.class} aria-current={props.current ? "page" : undefined} onClick={follow}>
      {props.children}
    </a>
  );
}
