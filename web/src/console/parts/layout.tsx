import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../../shared/hooks";
import { Button, Note, Spinner } from "../../shared/ui";
import { errorText } from "../../shared/words";
import { t } from "../words";
import { Form } from "./fields";

export function Section(props: {
  title: string;
  hint?: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}) {
  const heading = useId();
  return (
    <section class="card stack" aria-labelledby={heading}>
      <div class="spread">
        <div>
          <h2 id={heading}>{props.title}</h2>
          {props.hint && <p class="muted">{props.hint}</p>}
        </div>
        {props.action}
      </div>
      {props.children}
    </section>
  );
}

export function Empty({ icon: Icon, children }: { icon: LucideIcon; children: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon />
      {children}
    </div>
  );
}

/** What a load gave, under a warning if its latest attempt failed. */
export function Loaded<T>(props: { from: { value?: T; error?: unknown }; children: (value: T) => ComponentChildren }) {
  const { value, error } = props.from;
  return (
    <>
      {error !== undefined && (
        <Note tone={value ? "warn" : "bad"} title={value ? t.outOfDate : t.notLoaded}>
          {errorText(error, { unavailable: t.retrying })}
        </Note>
      )}
      {value ? props.children(value) : error === undefined && <Spinner />}
    </>
  );
}

export function Figures({ items }: { items: { name: string; value: string; note?: string }[] }) {
  return (
    <dl class="figures">
      {items.map(({ name, value, note }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
          {note && <dd class="muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** Names and values. Those without a value are left out. */
export function Facts({ items }: { items: [string, ComponentChildren][] }) {
  return (
    <dl class="facts">
      {items.map(
        ([name, value]) =>
          Boolean(value) && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** Takes the focus when it appears, since it replaces the control that had it. */
export function Step({ children }: { children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const step = element.current;
    if (!step?.contains(document.activeElement)) (step?.querySelector("input") ?? step)?.focus();
  }, []);
  return (
    <div class="stack" tabIndex={-1} ref={element}>
      {children}
    </div>
  );
}

/** A form that keeps its values while a later step shows, and takes the focus back when that step is left. */
export function FirstStep({ hidden, children }: { hidden: boolean; children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  const wasHidden = useRef(hidden);
  useLayoutEffect(() => {
    if (wasHidden.current && !hidden) element.current?.querySelector<HTMLElement>("[type=submit]")?.focus();
    wasHidden.current = hidden;
  }, [hidden]);
  return (
    <div hidden={hidden} ref={element}>
      {children}
    </div>
  );
}

interface ConfirmProps {
  verb: string;
  danger?: boolean;
  act: () => Promise<unknown>;
  /** Better words for some refusals, by code. */
  refusals?: Record<string, string>;
  onBack: () => void;
  children: ComponentChildren;
}

/** Says what is about to happen, and does it only when told to. */
export function Confirm({ verb, danger, act, refusals, onBack, children }: ConfirmProps) {
  const { busy, error, run } = useAction();
  return (
    <Step>
      <Form onSubmit={() => run(act, refusals)}>
        {children}
        <Note tone="bad">{error}</Note>
        <div class="buttons">
          <Button onClick={onBack}>{t.back}</Button>
          <Button kind={danger ? "danger" : "primary"} type="submit" busy={busy}>
            {verb}
          </Button>
        </div>
      </Form>
    </Step>
  );
}

export function LiveBadge({ live }: { live: boolean }) {
  return <span class={`badge dotted ${live ? "good" : "warn"}`}>{live ? t.live : t.notLive}</span>;
}
