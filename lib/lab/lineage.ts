import type { Services } from "@/lib/agent/input";
import { readMoves } from "@/lib/persona/moves";
import { splitReference } from "@/lib/persona/reference";
import { after, isShelf, type PersonaMove } from "@/lib/persona/shelves";
import { foldName } from "@/lib/workspace/files";
import type { PersonaMark, RunSummary, Subject, VersionNumbers } from "./run-types";

/** The id that the persona itself had. */
export function ownIdOf({ id, origin }: Pick<PersonaMark, "id" | "origin">): string {
  return (origin === "published" && splitReference(id)?.id) || id;
}

/** What has become of the personas in runs. It keeps what it reads, so one serves one request. */
export class Lineage {
  private readonly moves: PersonaMove[];
  private readonly histories = new Map<string, Promise<string[]>>();
  private ids: Set<string> | undefined;

  constructor(private readonly services: Services) {
    this.moves = readMoves(services.workspace);
  }

  /** The id, or the shelf, of the persona that had `id` at that time. Another may have the id by now. */
  keyOf(id: string, at: number): string {
    return after(
      this.moves.filter((move) => move.at > at),
      id,
    );
  }

  exists(key: string): boolean {
    this.ids ??= new Set(this.services.personas.ids().map(foldName));
    return !isShelf(key) && this.ids.has(foldName(key));
  }

  async subject({ id, name, version, origin }: PersonaMark, at: number): Promise<Subject> {
    const key = this.keyOf(ownIdOf({ id, origin }), at);
    const number = (await this.history(key)).indexOf(version) + 1;
    const isGone = !this.exists(key);
    return {
      id: isGone ? null : key,
      name,
      ...(number > 0 ? { version: number } : origin === "draft" && { draft: true }),
      ...(origin === "published" && { published: true }),
      // A lesson's text never had a file.
      ...(isGone && (origin !== "draft" || isShelf(key)) && { deleted: true }),
    };
  }

  async versionsIn({ plan, createdAt }: RunSummary): Promise<VersionNumbers> {
    const numbers: VersionNumbers = {};
    for (const { persona } of plan.variants) {
      if (persona) numbers[persona.version] ??= (await this.subject(persona, createdAt)).version;
    }
    return numbers;
  }

  /** Oldest first. */
  private history(key: string): Promise<string[]> {
    const history =
      this.histories.get(key) ??
      this.services.versions.list(key).then((listed) => listed.map(({ version }) => version).reverse());
    this.histories.set(key, history);
    return history;
  }
}
