import type { Catalog } from "./catalog";
import { connectedIds, findConnection, savedId } from "./connections";
import { toEndpoint } from "./endpoint";
import { ANY_MODEL, resolveTarget, type Sources } from "./resolve";
import type { OfferedModel } from "./settings-form";
import { EMBEDDED } from "./types";

async function offersOf(sources: Sources, catalog: Catalog, id: string, isInUse: boolean): Promise<OfferedModel[]> {
  const connection = findConnection(sources, id);
  const { model } = resolveTarget(sources, isInUse ? {} : { provider: id });
  const own = connection.entered.find(({ provider }) => provider === savedId(id))?.models.map(({ id }) => id) ?? [];
  // Someone who has made a list wants that list, and not the hundreds that a server may have.
  const wantsAll = own.length === 0 && (isInUse || !connection.model);
  const listed = wantsAll ? (await catalog.known(toEndpoint(connection))).models.map(({ id }) => id) : [];
  // A server without a list must still be within reach.
  const names = model || own.length > 0 || listed.length > 0 ? [model ?? [], own, listed].flat() : [ANY_MODEL];
  return [...new Set(names)].map((name) => ({
    provider: id,
    model: name,
    label: `${name} · ${connection.name}`,
    connection: connection.name,
  }));
}

/** What the model picker shows of each connection, beginning with the one in use. */
export async function providerOffers(sources: Sources, catalog: Catalog, inUse = EMBEDDED): Promise<OfferedModel[]> {
  const ids = [...new Set([inUse, ...connectedIds(sources)])].filter((id) => id !== EMBEDDED);
  return (await Promise.all(ids.map((id) => offersOf(sources, catalog, id, id === inUse)))).flat();
}
