import { CHECK_VALUES, splitType } from "@/lib/lab/checks/kinds";
import type { Locale } from "@/lib/text/locale";
import { formatVersion, z } from "@/lib/text/schema";

export const MAX_STEPS = 50;

const text = z.union([z.string(), z.number().transform(String)]).pipe(z.string().trim().min(1));

/** Written as `- user: Hello`, with `off: true` for one that starts switched off. */
const messageSchema = z
  .strictObject({
    system: text.optional(),
    user: text.optional(),
    assistant: text.optional(),
    off: z.boolean().optional(),
  })
  .transform(({ off, ...spoken }, context) => {
    const [first, ...others] = (["system", "user", "assistant"] as const).filter((role) => role in spoken);
    if (first && others.length === 0) return { role: first, content: spoken[first] ?? "", off };
    context.addIssue("expected exactly one of system, user and assistant");
    return z.NEVER;
  });

const checkSchema = z.strictObject({ type: z.string(), value: z.unknown().optional() }).refine(({ type, value }) => {
  const { kind } = splitType(type);
  return kind !== undefined && kind !== "llm-rubric" && kind !== "ask" && CHECK_VALUES[kind].safeParse(value).success;
}, "expected a suite's check with its value, other than llm-rubric and ask");

const columnSchema = z.strictObject({
  label: text,
  /** Sent as it is. */
  system: text.optional(),
  /** The text of a persona file, which goes through the pipeline. */
  persona: text.optional(),
  reminder: text.optional(),
  messages: z.array(messageSchema).max(100).default([]),
  editable: z.boolean().optional(),
});

const plainColumn = columnSchema.omit({ persona: true, reminder: true });

const toolsColumn = plainColumn
  .extend({
    /** Those that a student has too. */
    tools: z
      .array(z.enum(["get_current_time", "todo"]))
      .min(1)
      .max(2)
      .optional(),
    /** The first reply must be a request for a tool. */
    force: z.boolean().optional(),
    /** Nobody can approve a call in an experiment, so the server refuses it. */
    needs_approval: z.boolean().optional(),
  })
  .refine(
    ({ tools, force, needs_approval }) => tools || !(force || needs_approval),
    "force and needs_approval need tools",
  )
  .refine(({ tools, system }) => !tools || system, "tools need a system message");

const shared = {
  max_tokens: z.int().min(1).max(4000).default(60),
  temperature: z.number().min(0).max(2).optional(),
  seed: z.int().optional(),
  /** The tiny model is not expected to show the effect. */
  stronger_model: z.boolean().optional(),
};

const columnsOf = <T extends z.ZodType<z.output<typeof columnSchema>>>(column: T) =>
  z
    .array(
      column
        .refine(({ system, persona }) => !(system && persona), "expected system or persona, not both")
        .refine(({ reminder, persona }) => !reminder || persona, "a reminder needs a persona"),
    )
    .min(1)
    .max(4);

export const experimentSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    ...shared,
    kind: z.literal("columns"),
    question: text,
    columns: columnsOf(columnSchema),
    /** How often a presentation asks each column. */
    times: z.int().min(1).max(5).optional(),
  }),
  z.strictObject({ ...shared, kind: z.literal("cache"), question: text, columns: columnsOf(columnSchema) }),
  z.strictObject({
    ...shared,
    kind: z.literal("guard"),
    question: text,
    columns: columnsOf(
      columnSchema.omit({ editable: true }).extend({ checks: z.array(checkSchema).max(20).optional() }),
    ),
  }),
  z
    .strictObject({
      ...shared,
      kind: z.literal("workbench"),
      messages: z.array(messageSchema).min(1).max(100),
      /** Messages, counted from 1, that a presentation switches off before it sends the list a second time. */
      then_off: z.array(z.int().min(1)).min(1).max(100).optional(),
    })
    .refine(
      ({ messages, then_off = [] }) =>
        then_off.every((number) => number <= messages.length) && new Set(then_off).size < messages.length,
      { path: ["then_off"], error: "expected numbers of messages in the list, and not all of them" },
    ),
  z.strictObject({ ...shared, kind: z.literal("tools"), question: text, columns: z.array(toolsColumn).min(1).max(4) }),
  z.strictObject({
    ...shared,
    kind: z.literal("why"),
    question: text,
    columns: z
      .array(plainColumn.refine(({ system }) => system, "expected a system message, whose lines are traced"))
      .min(1)
      .max(2),
  }),
  z.strictObject({
    ...shared,
    kind: z.literal("tally"),
    question: text,
    columns: columnsOf(columnSchema),
    /** How often each column is asked. */
    times: z.int().min(1).max(10).default(5),
    checks: z.array(checkSchema).min(1).max(20),
  }),
  z.strictObject({
    ...shared,
    kind: z.literal("lab"),
    suite: text,
    samples: z.int().min(1).max(100).default(1),
    /** One with no `system` is the bare model. */
    columns: z
      .array(columnSchema.pick({ label: true, system: true }))
      .min(1)
      .max(4),
  }),
]);

export const predictionSchema = z.strictObject({ question: text, options: z.array(text).min(2).max(6) });

export const headerSchema = z.strictObject({ version: formatVersion, title: text, summary: text.default("") });

export type Experiment = z.output<typeof experimentSchema>;
export type ColumnsExperiment = Extract<Experiment, { question: string }>;
export type WorkbenchExperiment = Extract<Experiment, { kind: "workbench" }>;
export type LabExperiment = Extract<Experiment, { kind: "lab" }>;
export type TallyExperiment = Extract<Experiment, { kind: "tally" }>;
export type ListedMessage = z.output<typeof messageSchema>;
export type Column = z.output<typeof columnSchema> &
  z.output<typeof toolsColumn> & { checks?: z.output<typeof checkSchema>[] };

export interface LessonStep {
  title: string;
  explanation: string;
  prediction?: z.output<typeof predictionSchema>;
  experiment?: Experiment;
  takeaway: string;
  /** Absent for a student. */
  notes?: string;
  minutes: number;
}

export interface Lesson {
  id: string;
  /** Of the file that was found, which need not be the reader's. */
  language: Locale;
  title: string;
  summary: string;
  steps: LessonStep[];
  /** For the teacher. */
  warning?: string;
}

export interface LessonSummary extends Pick<Lesson, "id" | "title" | "summary"> {
  steps: number;
  minutes: number;
  error?: string;
}
