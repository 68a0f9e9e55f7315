import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { featureGlyph, glyphs } from "./glyphs";
import { common } from "./words";

export function Logo() {
  return <img class="logo" src="/icon.svg" alt="" width="32" height="32" />;
}

/** The icon of a feature, if it has one. */
export function FeatureIcon({ feature }: { feature: string }) {
  const name = featureGlyph(feature);
  if (!name) return null;
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={glyphs[name]} />
    </svg>
  );
}

interface ButtonProps {
  kind?: "primary" | "secondary" | "quiet" | "danger";
  type?: "button" | "submit";
  busy?: boolean;
  disabled?: boolean;
  onClick?: () => void;
  children: ComponentChildren;
}

/** A busy button stays enabled, so that it keeps the keyboard's focus. */
export function Button({ kind = "secondary", type = "button", busy, disabled, onClick, children }: ButtonProps) {
  return (
    <button class={`button ${kind}`} type={type} disabled={disabled} aria-busy={busy} onClick={onClick}>
      {busy && <LoaderCircle class="spin" />}
      {children}
    </button>
  );
}

const noteIcons = { info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

/** A message that screen readers announce. It renders nothing while it has nothing to say. */
export function Note(props: { tone?: keyof typeof noteIcons; title?: string; children?: ComponentChildren }) {
  const { tone = "info", title, children } = props;
  if (!title && !children) return null;
  const Icon = noteIcons[tone];
  return (
    <div class={`note ${tone}`} role={tone === "warn" || tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

export function Spinner({ label = common.loading }: { label?: string }) {
  return (
    <p class="empty" role="status">
      <LoaderCircle class="spin" />
      {label}
    </p>
  );
}

/** A modal dialog, open while it is rendered. */
export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }, []);
  return (
    <dialog class="dialog" ref={dialog} aria-labelledby={heading} onClose={props.onClose}>
      <div class="spread">
        <h2 id={heading}>{props.title}</h2>
        <button class="icon-button" type="button" aria-label={common.close} onClick={props.onClose}>
          <X />
        </button>
      </div>
      {props.children}
    </dialog>
  );
}

/** Always black on white, which is what scanners read. */
export function QrCode({ text, label }: { text: string; label: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: 3 });
    return { size, path: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("") };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shape-rendering="crispEdges">
      <path d={path} fill="#000" />
    </svg>
  );
}

/** A share, as a bar. It only repeats numbers that stand beside it. */
export function Meter({ share }: { share: number }) {
  return (
    <svg class="meter" aria-hidden="true">
      <rect width={`${Math.min(100, Math.max(0, share * 100 || 0))}%`} height="100%" />
    </svg>
  );
}
