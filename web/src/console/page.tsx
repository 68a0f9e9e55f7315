import type { ComponentChildren } from "preact";
import { useTitle } from "../shared/hooks";

export function Page(props: { title: string; about?: string; aside?: ComponentChildren; children: ComponentChildren }) {
  const { title, about, aside, children } = props;
  useTitle(about ? `${title} · ${about}` : title);
  return (
    <>
      <div class="spread page-title">
        <div>
          <h1 tabIndex={-1}>{title}</h1>
          {about && <p class="muted">{about}</p>}
        </div>
        {aside}
      </div>
      {children}
    </>
  );
}
