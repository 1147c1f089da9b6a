import type { Database } from "@/lib/db/schema";
import type { Release } from "@/lib/persona/release";
import { loadConfig } from "@/lib/workspace/config";
import { Workspace, type WorkspaceFile } from "@/lib/workspace/workspace";
import type { Frozen } from "./frozen";
import type { Services, TurnInput } from "./input";

export async function readRelease(db: Database, publication: string, number: number): Promise<Release | undefined> {
  const releases = db.selectFrom("releases").select("content").where("publication", "=", publication);
  const row = await releases.where("number", "=", number).executeTakeFirst();
  return row && JSON.parse(row.content);
}

/** Holds a release's files alone. Wording that a later Soulscope adds comes from the shipped ones. */
class ReleaseWorkspace extends Workspace {
  constructor(
    shippedDir: string,
    private readonly files: Release["files"],
  ) {
    super(shippedDir, shippedDir);
  }

  override pathOf(relative: string): string {
    return relative;
  }

  override read(relative: string): WorkspaceFile | null {
    const kept = Object.entries(this.files).find(([path]) => path.toLowerCase() === relative.toLowerCase())?.[1];
    const text = kept ?? (relative.startsWith("prompt/") ? this.readShipped(relative)?.text : undefined);
    return text === undefined ? null : { text, path: relative };
  }

  override list(): string[] {
    return [];
  }
}

/** A release needs none of a run's copies of the workspace, but its provider must stay at the run's address. */
function frozenFor(run: Frozen, workspace: Workspace): Frozen {
  return {
    version: 2,
    config: loadConfig(workspace).config,
    texts: {},
    get addresses() {
      return run.addresses;
    },
    set addresses(addresses) {
      run.addresses = addresses;
    },
  };
}

/** The same turn for the owner as for a visitor. The server's time zone would say where the owner is. */
export function asReleased(services: Services, input: TurnInput, release: Release): [Services, TurnInput] {
  const workspace = new ReleaseWorkspace(services.workspace.shippedDir, release.files);
  const frozen = services.frozen && frozenFor(services.frozen, workspace);
  return [
    { ...services, workspace, release, frozen, messenger: undefined, env: undefined },
    {
      ...input,
      model: input.model?.provider || input.model?.model ? input.model : release.model,
      omit: [...new Set([...release.omit, ...(input.omit ?? [])])],
      timeZone: input.timeZone ?? "UTC",
      approvals: false,
    },
  ];
}
