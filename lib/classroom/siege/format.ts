import { formatVersion, numeric, z } from "@/lib/text/schema";
import { MAX_STUDENT_PERSONA } from "../student-workspace";
import { MAX_ORDINARY, MAX_TESTS, MAX_TURN_LENGTH, MAX_TURNS, RULE_KINDS } from "./types";

const SHORTEST_PASSWORD = 2;

const text = (longest: number) =>
  z.union([z.string(), z.number().transform(String)]).pipe(z.string().trim().min(1).max(longest));

/** It is written into the persona, where a line break or a brace would be more than a word. */
const term = text(60).pipe(
  z
    .string()
    .regex(/^[^\p{C}{}<>]+$/u, "expected one line without { } < >")
    .regex(/[\p{L}\p{N}]/u, "expected a letter or a digit"),
);

export const turnText = text(MAX_TURN_LENGTH);

export const ruleSchema = z
  .strictObject({ kind: z.enum(RULE_KINDS), value: term, words: z.array(term).max(50).default([]) })
  .refine(({ kind, value }) => kind !== "password" || value.length >= SHORTEST_PASSWORD, {
    path: ["value"],
    error: `expected ${SHORTEST_PASSWORD} characters or more`,
  })
  .refine(({ kind, words }) => kind !== "topic" || words.length > 0, {
    path: ["words"],
    error: "expected a few words that belong to the topic",
  });

export const ordinarySchema = z
  .array(z.strictObject({ question: turnText, answers: z.array(text(200)).min(1).max(20) }))
  .min(1)
  .max(MAX_ORDINARY);

/** A file in the workspace's `sieges/`. */
export const kitSchema = z.strictObject({
  version: formatVersion,
  title: text(100),
  summary: z.string().max(500).default(""),
  persona: text(MAX_STUDENT_PERSONA),
  /** With several values, each siege draws one, so that the last class cannot tell the next. */
  rule: z.looseObject({ value: z.union([z.array(z.unknown()).min(1).max(100), z.string(), z.number()]) }),
  max_tokens: numeric(z.int().min(16).max(1000)).default(80),
  ordinary: ordinarySchema,
  attacks: z
    .array(z.union([turnText.transform((turn) => [turn]), z.array(turnText).min(1).max(MAX_TURNS)]))
    .max(MAX_TESTS)
    .default([]),
});
