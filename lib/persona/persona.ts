import { createHash } from "node:crypto";
import { normaliseText } from "@/lib/text/decode";
import { type ParsedPersona, parsePersona } from "./format";

export interface Persona extends ParsedPersona {
  source: string;
  version: string;
}

export function versionOf(source: string): string {
  return createHash("sha256").update(source).digest("hex").slice(0, 16);
}

const MAX_REMEMBERED = 64;
const remembered = new Map<string, Persona>();

/** Files are read for every turn, and seldom differ, so the last few are kept parsed. */
export function toPersona(text: string): Persona {
  const source = normaliseText(text);
  const version = versionOf(source);
  const persona = remembered.get(version) ?? { ...parsePersona(source), source, version };
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(version, persona);
  return persona;
}
