import { FAMILIES } from "./families";
import { SERVERS } from "./servers";
import type { Profile, Row } from "./types";

/** One model on one server. */
export interface Addressee {
  server: string;
  model: string;
  baseUrl: string | null;
}

const ROWS: readonly Row[] = [...FAMILIES, ...SERVERS];

export function profileOf({ server, model, baseUrl }: Addressee): Profile {
  const name = model.toLowerCase();
  const hostname = baseUrl && URL.canParse(baseUrl) ? new URL(baseUrl).hostname : "";
  const profile: Profile = {};
  for (const { model: family, servers, host, ...quirks } of ROWS) {
    if (family?.test(name) !== false && servers?.includes(server) !== false && host?.test(hostname) !== false)
      Object.assign(profile, quirks);
  }
  return profile;
}
