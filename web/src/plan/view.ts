import "leaflet/dist/leaflet.css";
import { CRS, type LatLng, type Map as LeafletMap, latLng, latLngBounds, map as leafletMap } from "leaflet";
import type { Slot } from "parklock-client";
import type { Bay } from "./bays";
import { type Box, contains, distance, nearest, type Point } from "./geometry";
import type { Level } from "./layout";
import { type Camera, Painter, type Scene } from "./paint";
import { currentPalette, darkScheme } from "./palette";

// A zoom of z draws a metre as 2^z CSS pixels.
const MAX_ZOOM = 5;
const MAX_FIT_ZOOM = 4.2;
const READABLE_ZOOM = 2.6;
const CLOSE_ZOOM = 3.3;
const FINGER_PIXELS = 18;
/** With more changed bays than this, one whole frame is cheaper than a patch for each. */
const MAX_PATCHES = 100;

const toLatLng = ([x, y]: Point) => latLng(-y, x);
const toPoint = ({ lat, lng }: LatLng): Point => [lng, -lat];

/** Leaflet handles drag, pinch, wheel and keys; the level itself is drawn on one canvas under it. */
export class PlanView {
  private readonly map: LeafletMap;
  private readonly canvas = document.createElement("canvas");
  private readonly resizes = new ResizeObserver(() => this.resize());
  private level?: Level;
  private bays = new Map<string, Bay>();
  private scene: Scene = { look: () => "unknown" };
  private dirty: Set<Bay> | "all" = "all";
  private frame = 0;
  /** Whether the whole level is in view, and should stay so when the room for it changes. */
  private fitted = true;

  constructor(
    private readonly element: HTMLElement,
    onPick: (slot: Slot | undefined) => void,
  ) {
    element.append(this.canvas);
    this.map = leafletMap(element, {
      crs: CRS.Simple,
      minZoom: -12,
      maxZoom: MAX_ZOOM,
      zoomSnap: 0,
      zoomDelta: 0.6,
      // Leaflet's zoom animation scales a picture, and reports no steps in between.
      zoomAnimation: false,
      wheelDebounceTime: 10,
      bounceAtZoomLimits: false,
      zoomControl: false,
      attributionControl: false,
      trackResize: false,
    }).setView([0, 0], 0);
    this.map.on("move zoom", this.redrawAll);
    this.map.on("dragstart zoomstart", () => {
      this.fitted = false;
    });
    this.map.on("click", ({ latlng }) => onPick(this.bayAt(toPoint(latlng))?.slot));
    this.resizes.observe(element);
    darkScheme.addEventListener("change", this.redrawAll);
    document.fonts.addEventListener("loadingdone", this.redrawAll);
  }

  show(level: Level, scene: Scene): void {
    const [newLevel, newChoice] = [level !== this.level, scene.selected !== this.scene.selected];
    this.level = level;
    this.scene = scene;
    if (newLevel) {
      this.bays = new Map(level.bays.map((bay) => [bay.slot.id, bay]));
      this.fit();
    }
    if (newLevel || newChoice) this.revealSelected();
    this.redrawAll();
  }

  /** Draws these slots again in the next frame; without them, everything. */
  redraw(ids?: readonly string[]): void {
    if (!ids) this.dirty = "all";
    for (const id of ids ?? []) {
      const bay = this.bays.get(id);
      if (bay && this.dirty !== "all") this.dirty.add(bay);
    }
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  zoomBy(steps: number): void {
    this.map.setZoom(this.map.getZoom() + steps * 0.6);
  }

  fit(): void {
    if (!this.level) return;
    const { left, top, right, bottom } = this.level.box;
    const bounds = latLngBounds(toLatLng([left, top]), toLatLng([right, bottom]));
    const { x, y } = this.map.getSize();
    const scale = Math.min(Math.max(x - 40, 40) / (right - left), Math.max(y - 24, 40) / (bottom - top));
    const zoom = Math.min(MAX_FIT_ZOOM, Math.log2(scale));
    // Not setMinZoom, which would itself move the view.
    Object.assign(this.map.options, { minZoom: zoom - 0.5 });
    this.map.setView(bounds.getCenter(), zoom, { animate: false });
    this.fitted = true;
  }

  destroy(): void {
    this.resizes.disconnect();
    darkScheme.removeEventListener("change", this.redrawAll);
    document.fonts.removeEventListener("loadingdone", this.redrawAll);
    this.map.remove();
    this.canvas.remove();
    cancelAnimationFrame(this.frame);
  }

  private readonly redrawAll = () => this.redraw();

  private revealSelected(): void {
    const bay = this.bays.get(this.scene.selected ?? "");
    if (!bay) return;
    const at = toLatLng(bay.centre);
    if (this.map.getZoom() < READABLE_ZOOM) this.map.setView(at, CLOSE_ZOOM, { animate: false });
    else if (!this.fitted) this.map.panInside(at, { padding: [50, 60], animate: false });
  }

  private resize(): void {
    this.map.invalidateSize({ animate: false });
    if (this.fitted) this.fit();
    this.revealSelected();
    this.dirty = "all";
    this.draw();
  }

  /** The bay under a tap, or a free one that a finger only just missed. */
  private bayAt(point: Point): Bay | undefined {
    const reach = FINGER_PIXELS / 2 ** this.map.getZoom();
    const bays = this.level?.bays ?? [];
    const near = bays.filter((bay) => distance(bay.centre, point) < reach && this.scene.look(bay.slot) === "free");
    const under = bays.find((bay) => contains(bay.corners, point));
    return this.map.getZoom() < READABLE_ZOOM ? (nearest(near, point) ?? under) : (under ?? nearest(near, point));
  }

  private draw(): void {
    const { canvas, element, level, dirty } = this;
    const pen = canvas.getContext("2d");
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.dirty = new Set();
    if (!pen || !level) return;

    const ratio = Math.min(devicePixelRatio, 3);
    const [width, height] = [Math.round(element.clientWidth * ratio), Math.round(element.clientHeight * ratio)];
    const resized = canvas.width !== width || canvas.height !== height;
    if (resized) Object.assign(canvas, { width, height });
    const origin = this.map.latLngToContainerPoint([0, 0]);
    const camera: Camera = {
      scale: 2 ** this.map.getZoom() * ratio,
      offset: [origin.x * ratio, origin.y * ratio],
      ratio,
    };
    const painter = new Painter(pen, camera, currentPalette());
    const { scale, offset } = camera;
    const lines = 4 * ratio;

    const patch = ({ left, top, right, bottom }: Box) => {
      if (right < 0 || bottom < 0 || left > width || top > height) return;
      pen.save();
      pen.beginPath();
      pen.rect(left, top, right - left, bottom - top);
      pen.clip();
      pen.clearRect(left, top, right - left, bottom - top);
      painter.paint(level, this.scene, {
        left: (left - lines - offset[0]) / scale,
        top: (top - lines - offset[1]) / scale,
        right: (right + lines - offset[0]) / scale,
        bottom: (bottom + lines - offset[1]) / scale,
      });
      pen.restore();
    };

    if (resized || dirty === "all" || dirty.size > MAX_PATCHES) {
      patch({ left: 0, top: 0, right: width, bottom: height });
      return;
    }
    for (const { box } of dirty) {
      patch({
        left: Math.floor(box.left * scale + offset[0] - lines),
        top: Math.floor(box.top * scale + offset[1] - lines),
        right: Math.ceil(box.right * scale + offset[0] + lines),
        bottom: Math.ceil(box.bottom * scale + offset[1] + lines),
      });
    }
  }
}
