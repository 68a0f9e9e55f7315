import "leaflet/dist/leaflet.css";
import { control, divIcon, latLngBounds, map as leafletMap, marker, tileLayer } from "leaflet";
import { render } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { fetchInfo, type LotSummary } from "../shared/api";
import { number } from "../shared/format";
import { useLoad } from "../shared/hooks";
import { common } from "../shared/words";
import { Link } from "./route";
import { t } from "./words";

/** The lots on the Earth: over tiles if the server names some, and over a plain grid if not. */
export function LotsMap({ lots }: { lots: LotSummary[] }) {
  const element = useRef<HTMLDivElement>(null);
  const info = useLoad("info", fetchInfo).value;
  const where = JSON.stringify(lots.map((lot) => lot.location));
  const pins = useMemo(
    () =>
      (JSON.parse(where) as { lat: number; lon: number }[]).map(({ lat, lon }) => ({
        at: { lat, lng: lon },
        html: document.createElement("div"),
      })),
    [where],
  );

  useEffect(() => {
    if (!element.current) return;
    const map = leafletMap(element.current, {
      zoomControl: false,
      attributionControl: false,
      zoomSnap: 0.25,
      maxZoom: 19,
    });
    const showAll = () =>
      map.invalidateSize().fitBounds(latLngBounds(pins.map((pin) => pin.at)), {
        paddingTopLeft: [90, 70],
        paddingBottomRight: [90, 40],
        maxZoom: 15,
        animate: false,
      });
    showAll();
    control.zoom({ position: "topright", zoomInTitle: common.zoomIn, zoomOutTitle: common.zoomOut }).addTo(map);
    control.scale({ imperial: false }).addTo(map);
    if (info?.tile_url) tileLayer(info.tile_url, { maxZoom: 19, referrerPolicy: "origin" }).addTo(map);
    for (const { at, html } of pins) {
      marker(at, {
        icon: divIcon({ html, className: "pin-anchor", iconSize: [0, 0] }),
        keyboard: false,
        riseOnHover: true,
      }).addTo(map);
    }
    const resizes = new ResizeObserver(showAll);
    resizes.observe(element.current);
    return () => {
      resizes.disconnect();
      map.remove();
    };
  }, [pins, info]);

  useEffect(() => {
    pins.forEach(({ html }, i) => {
      const lot = lots[i];
      if (lot) render(<Pin lot={lot} />, html);
    });
  });

  return (
    <div class="lots-map">
      <div ref={element} role="application" aria-label={t.lotsMap} />
      {info?.tile_attribution && <small>{info.tile_attribution}</small>}
    </div>
  );
}

function Pin({ lot }: { lot: LotSummary }) {
  const full = !lot.stale && lot.free === 0;
  return (
    <Link to={{ lot: lot.id }} class={`pin${full ? " full" : ""}`}>
      <strong>{lot.stale ? "–" : full ? common.full : number(lot.free)}</strong> <span>{lot.name}</span>
    </Link>
  );
}
