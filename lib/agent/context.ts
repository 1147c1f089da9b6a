import type { PersonaSettings } from "@/lib/persona/format";
import type { Bilingual } from "@/lib/text/locale";
import { type Config, loadConfig } from "@/lib/workspace/config";
import type { Services, TurnInput } from "./input";
import type { TurnPersona } from "./persona";

/** What the sections and the tools of one model call are made from. */
export interface TurnContext {
  services: Services;
  input: TurnInput;
  persona: TurnPersona | null;
  config: Config;
  /** Sources that failed to load. Add to it and go on: it is shown under the reply. */
  problems: Bilingual[];
}

export function newContext(services: Services, input: TurnInput, persona: TurnPersona | null): TurnContext {
  const { config, problems } = services.frozen ? { ...services.frozen, problems: [] } : loadConfig(services.workspace);
  return { services, input, persona, config, problems: [...problems] };
}

export type Grants = PersonaSettings["tools"];

/** The grants of the persona that is running, and of the one that it works for. */
export function grantChain({ input, persona }: TurnContext): Grants[] {
  return [persona?.settings.tools ?? {}, ...(input.workingFor ? [input.workingFor] : [])];
}

/** A student's turn, or a published persona's: it has none of the owner's skills, teams or MCP servers. */
export function isOutsiders({ services, input }: Pick<TurnContext, "services" | "input">): boolean {
  return input.actor.role === "student" || services.release !== undefined;
}
