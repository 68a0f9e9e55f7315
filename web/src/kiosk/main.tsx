import { connect, lotInPath, mount, workOffline } from "../shared/page";
import "./kiosk.css";
import { WifiOff } from "lucide-preact";
import type { Counts, CountsView } from "parklock-client";
import { useEffect, useState } from "preact/hooks";
import { fetchLots } from "../shared/api";
import { clockTime, MINUTE, naturalOrder, number } from "../shared/format";
import { featureGlyph } from "../shared/glyphs";
import { useLoad, useTick, useTitle } from "../shared/hooks";
import { translate } from "../shared/i18n";
import { FeatureIcon, Logo, Meter, QrCode } from "../shared/ui";
import { common, featureName, levelName } from "../shared/words";

const t = translate(
  {
    free: (count: number): string => (count === 1 ? "space free" : "spaces free"),
    full: "FULL",
    fullHint: "Reserved cars may enter",
    noCount: "Count not available",
    reserve: "Scan to reserve",
    wait: "Scan to join the waitlist",
    exit: "Scan to pay and leave",
  },
  {
    free: () => "剩余车位",
    full: "车位已满",
    fullHint: "已预订车辆可入场",
    noCount: "暂无余位数据",
    reserve: "扫码预订",
    wait: "扫码排队",
    exit: "扫码缴费离场",
  },
);

/** More than this cannot be read from a car, so the rest take turns. */
const LEVELS_AT_ONCE = 5;
const FEATURES_AT_ONCE = 3;
const TURN_MS = 6_000;
const NAME_REFRESH_MS = 10 * MINUTE;

const id = lotInPath();
const client = connect();

function Kiosk() {
  const [{ counts, error }, setView] = useState<CountsView>({});
  useEffect(() => client.watchCounts(id, setView), []);
  const [name, setName] = useState<{ name: string; timezone: string } | undefined>(undefined);
  const lookUp = async () => setName((await fetchLots()).find((lot) => lot.id === id));
  useLoad(counts ? id : undefined, lookUp, NAME_REFRESH_MS);
  useTitle(name?.name);
  const turn = useTick(TURN_MS);
  const full = counts?.free === 0;
  const levels = Object.entries(counts?.levels ?? {}).sort(([a], [b]) => naturalOrder(a, b));
  const features = Object.entries(counts?.features ?? {}).sort(
    ([a], [b]) => Number(!featureGlyph(a)) - Number(!featureGlyph(b)) || naturalOrder(a, b),
  );

  return (
    <main class="kiosk">
      <header>
        <Logo />
        <h1>{name?.name ?? "Parklock"}</h1>
        {name && <time>{clockTime(client.now(), name.timezone)}</time>}
      </header>
      <Total counts={counts} missing={!!error} />
      <div class="kiosk-detail">
        {levels.length > 1 && (
          <ul class="kiosk-levels">
            {inTurn(levels, LEVELS_AT_ONCE, turn).map(([level, { free, total }]) => (
              <li key={level} class={free === 0 ? "none" : undefined}>
                <span>{levelName(level)}</span>
                <Meter share={free / total} />
                <strong>{free === 0 ? common.full : number(free)}</strong>
              </li>
            ))}
          </ul>
        )}
        {features.length > 0 && (
          <ul class="kiosk-features">
            {inTurn(features, FEATURES_AT_ONCE, turn).map(([feature, { free }]) => (
              <li key={feature} class={free === 0 ? "none" : undefined}>
                <FeatureIcon feature={feature} />
                <strong>{number(free)}</strong>
                <span>{featureName(feature)}</span>
              </li>
            ))}
          </ul>
        )}
      </div>
      <footer>
        <Code path={`/?lot=${id}`} label={full ? t.wait : t.reserve} />
        <Code path={`/exit/${id}`} label={t.exit} />
      </footer>
    </main>
  );
}

function inTurn<T>(all: T[], atOnce: number, turn: number): T[] {
  const pages = Math.ceil(all.length / atOnce);
  const size = Math.ceil(all.length / pages);
  return all.slice((turn % pages) * size).slice(0, size);
}

function Total({ counts, missing }: { counts?: Counts; missing: boolean }) {
  if (!counts) {
    return (
      <div class="kiosk-total unknown" role="status">
        <WifiOff />
        <strong>{t.noCount}</strong>
        <p>{missing ? common.noSuchLot : common.reconnecting}</p>
      </div>
    );
  }
  const full = counts.free === 0;
  return (
    <div class={`kiosk-total${full ? " full" : counts.free > 999 ? " long" : ""}`} role="status">
      <strong>{full ? t.full : number(counts.free)}</strong>
      <p>{full ? t.fullHint : t.free(counts.free)}</p>
    </div>
  );
}

function Code({ path, label }: { path: string; label: string }) {
  return (
    <figure>
      <QrCode text={location.origin + path} label={label} />
      <figcaption aria-hidden="true">{label}</figcaption>
    </figure>
  );
}

function keepScreenOn(): void {
  // Refused on battery saver or in the background; the display's own settings then decide.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

mount(<Kiosk />);
workOffline();
keepScreenOn();
document.addEventListener("visibilitychange", keepScreenOn);
