import { fetchJson, type Lot } from "parklock-client";

export interface Info {
  time: string;
  guests: boolean;
  tile_url?: string;
  tile_attribution?: string;
}

export interface LotSummary extends Pick<Lot, "id" | "name" | "timezone" | "currency" | "location"> {
  free: number;
  total: number;
  stale?: boolean;
}

export const lotPath = (lot: string) => `/v1/lots/${encodeURIComponent(lot)}`;
export const fetchInfo = () => fetchJson<Info>("/v1/info");
export const fetchLot = (lot: string) => fetchJson<Lot>(lotPath(lot));
export const fetchLots = async () => (await fetchJson<{ lots: LotSummary[] }>("/v1/lots")).lots;
