import type { Services } from "@/lib/agent/input";
import { readRelease } from "@/lib/agent/release";
import { AppError } from "@/lib/errors";
import { readMoves } from "@/lib/persona/moves";
import { PUBLISHED, splitReference } from "@/lib/persona/reference";
import { after } from "@/lib/persona/shelves";
import { livePublication, notPublished } from "@/lib/publish/publications";
import { foldName } from "@/lib/workspace/files";
import type { ListedModel } from "./caller";

/** Whether the persona ever had this id, even if another has taken it since. */
function wasCalled({ workspace }: Services, id: string, persona: string): boolean {
  const moves = readMoves(workspace);
  return moves.some(({ from }, at) => foldName(from) === id && foldName(after(moves.slice(at), id)) === persona);
}

/** A key's one model. With `name`, it throws unless that names it, in the same words whatever else there is. */
export async function modelOfKey(services: Services, publication: string, name?: string): Promise<ListedModel> {
  const { db, personas, versions } = services;
  // A rename may still be moving the publication.
  await versions.settled();
  const { persona, release: number } = await livePublication(db, publication);
  const release = await readRelease(db, publication, number);
  if (!release) throw notPublished();
  const id = `${personas.ids().find((own) => foldName(own) === persona) ?? persona}@${PUBLISHED}`;
  if (name === undefined) return { id, name: release.name };
  const reference = splitReference(name);
  const meant = [name, ...(reference?.pin === PUBLISHED ? [reference.id] : [])].map(foldName);
  const isOwn = meant.some((one) => one === persona || one === foldName(release.persona));
  if (isOwn || meant.some((one) => wasCalled(services, one, persona))) return { id, name: release.name };
  throw new AppError(
    "model_not_found",
    404,
    [`This key has one model, "${id}". Name that one.`, `这个密钥只能使用“${id}”这一个模型。请改用它。`],
    { details: { field: "model" } },
  );
}
