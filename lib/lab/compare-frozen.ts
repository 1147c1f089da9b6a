import { isDeepStrictEqual } from "node:util";
import { digestOf, type Frozen } from "@/lib/agent/frozen";
import { MCP_FILE } from "@/lib/agent/mcp/config";
import { type Label, shelfKey } from "@/lib/agent/shelf";
import { isRecord } from "@/lib/text/yaml";

const SHELVES = [shelfKey("skills"), shelfKey("teams")];
const BY_PERSONA = /^[\da-f]{16}\/(.+)/;

interface Reading {
  file: string;
  digest: string;
}

/** A digest of each thing that a run read, under a key that every version of `Frozen` agrees on. */
function readingsOf({ texts, digests = {}, faults = {} }: Frozen): Map<string, Reading> {
  const readings = new Map<string, Reading>();
  for (const key of Object.keys(faults))
    readings.set(key, { file: key.startsWith("prompt/") ? `${key}.md` : key, digest: "unreadable" });
  for (const [key, digest] of Object.entries(digests)) readings.set(key, { file: key, digest });
  for (const [key, value] of Object.entries(texts)) {
    if (SHELVES.includes(key)) continue;
    const section = BY_PERSONA.exec(key)?.[1];
    const source = isRecord(value) && typeof value.source === "string" ? value.source : undefined;
    const isPreset = section === "personality" && source?.startsWith("prompt/");
    const shared = isPreset ? source?.replace(/\.md$/, "") : section === "project" ? section : key;
    readings.set(shared ?? key, { file: source ?? section ?? key, digest: digestOf(value) });
  }
  return readings;
}

/** The skills and teams that one run read, and the other did not have: absent, or switched off. */
function missingFrom(other: Frozen, readings: Map<string, Reading>): string[] {
  return SHELVES.flatMap((key) => {
    const labels = other.texts[key] as Label[] | undefined;
    const files = [...readings.keys()].filter((file) => /^(skills\/[^/]+\/SKILL\.md|teams\/.+)$/.test(file));
    return files.filter(
      (file) => labels && file.startsWith(key) && !labels.some((label) => label.on && label.file === file),
    );
  });
}

/** Only a server that one of them used has its tools recorded. */
function serversDiffer({ servers: before }: Frozen, { servers: after }: Frozen): boolean {
  if (!before || !after) return false;
  return Object.keys({ ...before, ...after }).some((group) => {
    const [a, b] = [before[group], after[group]];
    if (a?.definition !== b?.definition) return Boolean(a?.tools ?? b?.tools);
    return Boolean(a?.tools && b?.tools && a.tools !== b.tools);
  });
}

/** The files that differ between two runs. One that only the first's persona asks for is that persona's difference. */
export function changedFiles(before: Frozen, after: Frozen): string[] {
  // Its `model` block shows in each variant's model and settings.
  const [a, b] = [before, after].map(({ config }) => ({ ...config, model: config.model.max_iterations }));
  const [was, is] = [readingsOf(before), readingsOf(after)];
  const edited = [...was].flatMap(([key, old]) => {
    const now = is.get(key);
    if (!now || now.digest === old.digest) return [];
    return [old, now].filter(({ digest }) => digest !== "unreadable").map(({ file }) => file);
  });
  const files = new Set([...edited, ...missingFrom(after, was), ...missingFrom(before, is)]);
  // A skill's list of files changes with each of them, and is worth naming only where none is.
  const isImplied = (file: string): boolean =>
    file.endsWith("/") &&
    [...files].some((other) => other !== file && other.startsWith(file) && !other.endsWith("/SKILL.md"));
  return [
    ...(isDeepStrictEqual(a, b) ? [] : ["config.yaml"]),
    ...[...files].filter((file) => !isImplied(file)).sort(),
    ...(serversDiffer(before, after) ? [MCP_FILE] : []),
  ];
}
