import { signal } from "@preact/signals";
import type { Lot, Reservation, Slot, Status } from "parklock-client";
import { fetchLot } from "../shared/api";
import { connect } from "../shared/page";
import { stored } from "../shared/storage";
import { newsOf } from "./news";
import { driverToken, takeTokenFromUrl } from "./sign-in";

/** As much of a lot as a pass needs to be shown without a network. */
export type Place = Pick<Lot, "name" | "timezone"> & { slot?: Slot };

const savedReservations = stored<Reservation[]>("reservations");
const savedPlaces = stored<Record<string, Place>>("places");
export const savedPlate = stored<string>("plate");

// A new token may be another person's, who must not see the last one's passes.
function forgetDriver(): void {
  savedReservations.set(undefined);
  savedPlaces.set(undefined);
}
if (takeTokenFromUrl()) forgetDriver();
addEventListener("hashchange", () => {
  if (!takeTokenFromUrl()) return;
  forgetDriver();
  location.reload();
});

export const client = connect(driverToken);
export const status = signal<Status>({ online: false, signedIn: undefined });
export const reservations = signal(savedReservations.get() ?? []);
/** Whether `reservations` has come from the server since the page opened. */
export const listed = signal(false);
/** By reservation id. */
export const places = signal(savedPlaces.get() ?? {});
/** The reservation with news that the driver has not seen. */
export const unseen = signal<string | undefined>(undefined);

client.watchStatus((next) => {
  status.value = next;
});

client.watchReservations((all) => {
  const before = new Map(reservations.peek().map((reservation) => [reservation.id, reservation]));
  for (const reservation of all) {
    const [old, news] = [before.get(reservation.id), newsOf(reservation)];
    if (old && news && (news.kind !== newsOf(old)?.kind || old.slot !== reservation.slot))
      unseen.value = reservation.id;
  }
  reservations.value = all;
  listed.value = true;
  savedReservations.set(all);
  for (const lot of new Set(all.filter((one) => !isPlaced(one)).map((one) => one.lot))) {
    // Until this succeeds, here or on the lot's own page, the pass shows ids in place of names.
    loadLot(lot).catch(() => {});
  }
});

const lots = new Map<string, Lot>();

/** A lot's description, no older than `revision`. Also notes the places of the reservations in it. */
export async function loadLot(id: string, revision = 0): Promise<Lot> {
  const known = lots.get(id);
  const lot = known && known.revision >= revision ? known : await fetchLot(id);
  lots.set(id, lot);
  const next: Record<string, Place> = {};
  for (const { id: reservation, lot: itsLot, slot } of reservations.peek()) {
    const here = () => ({ name: lot.name, timezone: lot.timezone, slot: lot.slots.find((one) => one.id === slot) });
    const place = itsLot === id ? here() : places.peek()[reservation];
    if (place) next[reservation] = place;
  }
  places.value = next;
  savedPlaces.set(next);
  return lot;
}

function isPlaced({ id, slot }: Reservation): boolean {
  const place = places.peek()[id];
  return place !== undefined && (place.slot?.id ?? "") === slot;
}

export function placeOf({ id, lot, slot }: Reservation): { name: string; timezone?: string; slot: Slot } {
  const place = places.value[id];
  return { name: lot, ...place, slot: place?.slot?.id === slot ? place.slot : { id: slot } };
}
