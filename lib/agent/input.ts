import { z } from "zod";
import type { Actor } from "@/lib/actor";
import type { Database } from "@/lib/db/schema";
import { EFFORTS, type ModelChoice, type Models } from "@/lib/model/types";
import type { PersonaSettings } from "@/lib/persona/format";
import type { PersonaLibrary } from "@/lib/persona/library";
import type { Release } from "@/lib/persona/release";
import type { VersionHistory } from "@/lib/persona/versions";
import { MAX_ATTACHMENTS } from "@/lib/prompt/attachments";
import { isTimeZone } from "@/lib/prompt/clock";
import type { ToolDefinition } from "@/lib/prompt/messages";
import type { Locale } from "@/lib/text/locale";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Collected } from "./collect";
import type { Frozen } from "./frozen";
import type { Breach, GuardCase } from "./guard-types";
import type { McpServers } from "./mcp/servers";
import type { Messenger } from "./messenger";

export const MAX_MESSAGES = 20_000;

const MAX_NESTING = 64;

function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => nestsWithin(inner, levels - 1));
}

/** JSON that is passed on unread. Any depth can be parsed, but not written again. */
export const opaqueJson = z
  .unknown()
  .refine((value) => nestsWithin(value, MAX_NESTING), `nest it at most ${MAX_NESTING} levels deep`);

export const toolCallSchema = z.object({
  id: z.string(),
  type: z.literal("function"),
  function: z.object({ name: z.string(), arguments: z.string() }),
  extra_content: opaqueJson.optional(),
});

const side = z.int().min(1).max(100_000).optional();

export const imageSchema = z.object({
  url: z
    .string()
    .regex(
      /^(data:image\/(png|jpe?g|webp|gif);base64,|https?:\/\/)/i,
      "expected an http(s) address, or a base64 data URL of a PNG, JPEG, WebP or GIF",
    ),
  detail: z.enum(["auto", "low", "high"]).optional(),
  width: side,
  height: side,
});

const fileSchema = z.object({ name: z.string().max(1000), text: z.string() });

export const messageSchema = z.object({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: z.string(),
  reasoning: z.string().optional(),
  tool_calls: z.array(toolCallSchema).optional(),
  tool_call_id: z.string().optional(),
  /** Only a user's are sent. */
  files: z.array(fileSchema).max(MAX_ATTACHMENTS).optional(),
  images: z.array(imageSchema).max(MAX_ATTACHMENTS).optional(),
});

export const samplingSchema = z.object({
  temperature: z.number().min(0).max(2).optional(),
  max_tokens: z.int().min(1).optional(),
  top_p: z.number().min(0).max(1).optional(),
  seed: z.int().optional(),
  stop: z.union([z.string(), z.array(z.string()).max(16)]).optional(),
  presence_penalty: z.number().min(-2).max(2).optional(),
  frequency_penalty: z.number().min(-2).max(2).optional(),
});

export const thinkingSchema = z.object({
  reasoning_effort: z.enum(EFFORTS).optional(),
  /** Turns thinking off where the model is known to think, unless `reasoning_effort` asks for it. */
  quick: z.boolean().optional(),
});

export const modelChoiceSchema = z.object({
  provider: z.string().max(100).optional(),
  model: z.string().max(1000).optional(),
});

/** These are written into the prompt, where a line break would let them pass for instructions of their own. */
const oneLine = z
  .string()
  .max(200)
  .regex(/^\P{Cc}*$/u, "expected one line");

/** The body of POST /api/chat. */
export const turnRequestSchema = samplingSchema.extend({
  ...thinkingSchema.shape,
  messages: z.array(messageSchema).min(1).max(MAX_MESSAGES),
  /** Absent is `soul`, and null is no persona. */
  persona: z.string().nullable().optional(),
  /** A persona's text, used in place of the saved file. */
  source: z.string().max(MAX_FILE_BYTES).optional(),
  /** Sends `messages` as they are: no persona, no repair and no trimming. */
  exact: z.boolean().optional(),
  chatId: oneLine.min(1).optional(),
  model: modelChoiceSchema.optional(),
  response_format: z.record(z.string(), opaqueJson).optional(),
  /** The client can answer `approval` events. Without this, a call that would ask is denied. */
  approvals: z.boolean().optional(),
  /** For the turn's first model call. */
  tool_choice: z
    .union([
      z.enum(["auto", "none", "required"]),
      z.object({ type: z.literal("function"), function: z.object({ name: z.string() }) }),
    ])
    .optional(),
  /** Which of the persona's greetings opens the chat. Absent and 0 are the first. */
  greeting: z.int().min(0).optional(),
  /** Ids of sections to leave out of this request. */
  omit: z.array(z.string()).max(1000).optional(),
  /** Where the chat takes place: "web", or by default "api". */
  channel: oneLine.optional(),
  mode: oneLine.optional(),
  timeZone: z.string().refine(isTimeZone, "expected a time zone such as Asia/Shanghai").optional(),
  /** Holds for this turn only, and travels with the question. */
  reminder: z.string().max(20_000).optional(),
  /** What earlier `summary` events gave, perhaps edited: the text, and how many of the oldest rounds it covers. */
  summary: z.object({ text: z.string().max(50_000), rounds: z.int().min(0) }).optional(),
  /** How many old rounds the client left out of `messages`, so that a long chat need not be posted whole. */
  earlierRounds: z.int().min(0).optional(),
  /** Lifts config.yaml's limits on the history, so that only the model's context trims it. Not for a student. */
  fillContext: z.boolean().optional(),
});

export type TurnRequest = z.infer<typeof turnRequestSchema>;

export interface TurnInput extends TurnRequest {
  actor: Actor;
  locale: Locale;
  /** The clock, for benchmarks that play a conversation faster than it passes. */
  now?: Date;
  /** Asks for an `odds` event, with this many tokens at each place. Not every provider gives one. */
  top_logprobs?: number;
  /** An API caller's own tools. They take the place of the persona's, and the caller runs them. */
  callerTools?: ToolDefinition[];
  /** `source` is an earlier version of the file, and no draft. */
  isPast?: true;
  /** What the team that the question mentions wrote. */
  teamOutputs?: string;
  /** An API caller's, for their own tools. */
  parallel_tool_calls?: boolean;
  /** Marks a sub-agent or a team member, and holds the grants of the persona that started it. */
  workingFor?: PersonaSettings["tools"];
  /** Leaves the persona's guards out, to measure the model. No request can set it. */
  unguarded?: true;
  /** On a guard's second try: the rule that the first reply broke. */
  brokenRule?: string;
}

/** Gives the first guard that a reply fails, if any. `call` is the way to the turn's own model, for the judge. */
export type GuardChecker = (
  asked: GuardCase,
  turn: {
    services: Services;
    model: ModelChoice | undefined;
    call(input: TurnInput): Promise<Collected>;
    signal: AbortSignal;
  },
) => Promise<Breach | undefined>;

/** The parts of the app that a turn works with. */
export interface Services {
  workspace: Workspace;
  personas: PersonaLibrary;
  versions: VersionHistory;
  models: Models;
  db: Database;
  dataDir: string;
  mcp: McpServers;
  /** Without it, a persona that has guards is refused. */
  checkGuards?: GuardChecker;
  /** In a Lab run: stands in for the workspace's files. */
  frozen?: Frozen;
  /** In a Lab run: whose memories the turn has, in place of its actor's. */
  memoryOwner?: string;
  /** In a class whose teacher has not allowed them. */
  refusesAttachments?: boolean;
  /** A student's: nothing of the owner's may be reached through `db`. */
  isFenced?: true;
  /** The published persona that the turn runs as, whatever its input names. */
  release?: Release;
  /** The owner's, for tools. */
  messenger?: Messenger;
  env?: Record<string, string | undefined>;
}
