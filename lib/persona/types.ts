import type { WireError } from "@/lib/errors";

export const DEFAULT_PERSONA = "soul";

/** Without its folder. */
export function fileNameOf(id: string): string {
  return id === DEFAULT_PERSONA ? "SOUL.md" : `${id}.md`;
}

export interface PersonaSummary {
  id: string;
  name: string;
  description: string;
  avatar: string | null;
  starters: string[];
  /** As written, with its macros unfilled. */
  greeting?: string;
  /** Why it cannot be used now. */
  error?: WireError;
}

export interface PersonaFile extends PersonaSummary {
  source: string;
  /** The hash of the source. */
  version: string;
  path: string;
}

/** Which persona wrote a reply. */
export interface PersonaStamp {
  id: string | null;
  name: string;
  version: string;
  /** The text came with the request, and was not the saved file. */
  draft: boolean;
}

/** One text that a persona's file has held. */
export interface VersionSummary {
  version: string;
  /** When the file last came to hold this text. */
  seenAt: number;
}

export interface PersonaVersion extends VersionSummary {
  source: string;
}

export interface DeletedPersona extends Pick<PersonaSummary, "id" | "name" | "description" | "avatar"> {
  receipt: string;
  deletedAt: number;
}
