import type { Services } from "@/lib/agent/input";
import { resolvePersona } from "@/lib/agent/persona";
import { previewRequest } from "@/lib/agent/prepare";
import { asReleased } from "@/lib/agent/release";
import { EMBEDDED } from "@/lib/model/types";
import { toPersona } from "@/lib/persona/persona";
import type { Release } from "@/lib/persona/release";
import { loadConfig } from "@/lib/workspace/config";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Grant } from "./types";

/** No command, MCP server, skill, team or sub-agent is among them, since none could be one visitor's alone. */
export const GRANTED_TOOLS: Record<Grant, string[]> = {
  time: ["get_current_time"],
  todo: ["todo"],
  files: ["read_file", "write_file", "edit_file", "list_files"],
  memories: ["memory"],
};

const ABOUT_THE_OWNER = ["project", "commands", "skills", "teams"];
const MAX_MODEL_CALLS = 8;

function wordingOf(workspace: Workspace): Release["files"] {
  const folders = ["en", "zh"].flatMap((language) => [`prompt/${language}`, `prompt/${language}/personalities`]);
  const paths = folders.flatMap((folder) => workspace.list(folder).map((name) => `${folder}/${name}`));
  return Object.fromEntries(
    paths.filter((path) => /\.md$/i.test(path)).map((path) => [path, workspace.read(path)?.text ?? ""]),
  );
}

/** JSON is YAML too. */
function publicConfig(workspace: Workspace): string {
  const { persona, model, history, memory } = loadConfig(workspace).config;
  const { user_name: _, user_address: __, ...own } = persona;
  const max_iterations = Math.min(model.max_iterations, MAX_MODEL_CALLS);
  return JSON.stringify({ version: 1, persona: own, model: { max_iterations }, history, memory }, null, 1);
}

/** It throws for a persona that could not be sent, which is the author's to hear of and not a visitor's. */
export async function freeze(
  services: Services,
  id: string,
  source: string,
  grants: readonly Grant[],
): Promise<{ release: Release; modelName: string }> {
  const { workspace, personas, models } = services;
  const { summary, defaults } = await models.peek();
  const { provider, model } = summary;
  const release: Release = {
    format: 1,
    persona: id,
    name: personas.nameOf(toPersona(source), id),
    source,
    files: { ...wordingOf(workspace), "config.yaml": publicConfig(workspace) },
    // The embedded model is whichever Settings names.
    model: provider === EMBEDDED ? { provider, defaults } : { provider, model, defaults },
    tools: grants.flatMap((grant) => GRANTED_TOOLS[grant]),
    omit: grants.includes("memories") ? ABOUT_THE_OWNER : [...ABOUT_THE_OWNER, "memories"],
  };
  const trial = { actor: { role: "visitor", id: "" }, locale: "en" } as const;
  const input = { ...trial, persona: id, messages: [{ role: "user" as const, content: "" }] };
  resolvePersona(services, { ...input, source });
  await previewRequest(...asReleased(services, input, release));
  return { release, modelName: model };
}
