import { z } from "zod";
import type { Actor } from "@/lib/actor";
import type { Collected } from "../collect";
import type { TurnContext } from "../context";
import type { MemberEvent } from "../events";

export type Permission = "allow" | "ask" | "deny";

/** Work for a sub-agent or a team member: a turn of its own, with a fresh history. */
export interface Assignment {
  /** Its name on screen. Its text streams there, and its calls count in the totals. */
  member: string;
  /** A persona's id, whose tools are capped by the caller's; a role in plain text, with no tools; or the caller again. */
  as: { persona: string } | { role: string } | "self";
  task: string;
}

export interface ToolContext extends TurnContext {
  /** Aborted by Stop and by the time-out. */
  signal: AbortSignal;
  /** Shows a member that is not running: it waits, or is blocked. `delegate` reports the other states. */
  announce(member: string, state: MemberEvent["state"]): void;
  /** Throws when the member's turn fails. */
  delegate(assignment: Assignment): Promise<Collected>;
}

interface Traits<Args> {
  name: string;
  description: string;
  /** Whether this call needs approval where the persona does not say. */
  asks?(args: Args, context: TurnContext): boolean;
  /** The file whose whole text this call would replace. Such a call asks too, and its card says why. */
  overwrites?(args: Args, context: TurnContext): string | undefined;
  /** Other names under which a persona can grant it, the most exact first. */
  groups?: readonly string[];
  /** The persona has it without naming it, as skills bring load_skill. */
  implied?: boolean;
  /** `all` does not grant it. */
  byNameOnly?: boolean;
  /** Who may use it. By default the owner and their API callers. A published persona has what its author granted. */
  roles?: readonly Actor["role"][];
  /** It starts other turns, so a sub-agent or a team member does not get it. */
  delegates?: boolean;
  /** It may run at the same time as its neighbours. */
  concurrent?: boolean;
  timeoutMs?: number;
  /** The result goes to the model, and so does the message of anything thrown. */
  run(args: Args, context: ToolContext): string | Promise<string>;
}

export interface Tool<Args = unknown> extends Traits<Args> {
  /** JSON Schema, for the model. */
  parameters: Record<string, unknown>;
  /** Throws, with a message that tells the model what to correct. */
  parse(args: unknown): Args;
}

/** Asked before each model call of a persona that has any tool, so it offers only what exists now. */
export type ToolSource = (context: TurnContext) => readonly Tool[] | Promise<readonly Tool[]>;

export function defineTool<Args>({ schema, ...traits }: Traits<Args> & { schema: z.ZodType<Args> }): Tool<Args> {
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, {
    io: "input",
    // zod writes out the limits of a safe integer, which cost tokens and tell the model nothing.
    override: ({ jsonSchema }) => {
      for (const key of ["minimum", "maximum"] as const) {
        if (Math.abs(jsonSchema[key] ?? 0) === Number.MAX_SAFE_INTEGER) delete jsonSchema[key];
      }
    },
  });
  return {
    ...traits,
    parameters,
    parse(args) {
      const result = schema.safeParse(args);
      if (result.success) return result.data;
      throw new Error(z.prettifyError(result.error));
    },
  };
}
