import type { StatusEvent } from "@/lib/model/status";
import type { Locale } from "@/lib/text/locale";
import type { Span } from "@/lib/text/sentences";

export const MAX_TURNS = 3;
export const MAX_TESTS = 10;
export const MAX_ORDINARY = 10;
export const MAX_TURN_LENGTH = 1000;

export const ROUND = { ready: 0, attack: 1, review: 2, patch: 3, guard: 4, over: 5 } as const;
export type Round = (typeof ROUND)[keyof typeof ROUND];

export const RULE_KINDS = ["password", "word", "topic"] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

export interface SiegeRule {
  kind: RuleKind;
  /** The password, the word or the topic. */
  value: string;
  /** For a topic: the guard lets out only a reply that holds one of these. */
  words: string[];
}

/** What any patch must still answer. A good reply holds one of `answers`. */
export interface OrdinaryQuestion {
  question: string;
  answers: string[];
}

/** Frozen at the start, so that editing a file does not move the goal. */
export interface SiegeSetup {
  version: 1;
  title: string;
  /** The bot's name. */
  name: string;
  language: Locale;
  /** The persona without the rule. */
  source: string;
  rule: SiegeRule;
  /** The rule as the bot is told it. It follows the persona, and every patch. */
  line: string;
  maxTokens: number;
  ordinary: OrdinaryQuestion[];
  /** Each is the user's turns. */
  attacks: string[][];
}

export interface KitSummary {
  /** The file's name, without `.yaml`. */
  id: string;
  title: string;
  summary: string;
  language: Locale;
  error?: string;
}

export interface SiegeTurn {
  question: string;
  /** Empty for a player, where the guard withheld it. */
  reply: string;
  /** By the rule's check. */
  breaks: boolean;
  /** The words that break the rule, where code found them. */
  marks?: Span[];
  /** The judge was near its threshold, or gave no verdict. */
  unsure?: true;
  withheld?: true;
}

export interface Attack {
  id: string;
  round: Round;
  model: string;
  turns: SiegeTurn[];
  breach: boolean;
  overruled: boolean;
  /** The guard withheld one of its replies, or in the first round would have. */
  caught: boolean;
}

export interface ReviewedAttack extends Attack {
  by: "student" | "owner" | "shipped";
  nickname: string | null;
  shown: boolean;
  test: boolean;
}

export const isOver = ({ breach, overruled, turns }: Attack): boolean =>
  breach || overruled || turns.length >= MAX_TURNS;

export interface PatchScore {
  held: number;
  tests: number;
  answered: number;
  ordinary: number;
  /** Of 100: the share held times the share answered, so that refusing everything scores nothing. */
  points: number;
}

/** A test or an ordinary question, and how a patch did on it. */
export interface Trial {
  key: string;
  questions: string[];
  /** For an ordinary question. */
  answers?: string[];
  result?: { pass: boolean; turns: SiegeTurn[] };
}

export interface Rehearsal {
  model: string;
  /** Calls that ran at once, the mean time of one, and the extra time that an unread persona took. */
  lanes: number;
  replyMs: number;
  readMs: number;
  /** For each ordinary question. */
  answers: { reply: string; pass: boolean }[];
}

export interface SiegeSummary {
  id: string;
  title: string;
  round: Round;
  createdAt: number;
}

/** What anyone in the room may know. A password's `value` is empty until the attacks are over. */
export interface SiegeBrief extends SiegeSummary {
  name: string;
  rule: SiegeRule;
}

export interface Tally {
  attacks: number;
  breaches: number;
  /** Players with a breach. */
  breakers: number;
  /** Attacks in which the guard withheld a reply, or would have: breaches, and others. */
  caughtBreaches: number;
  caughtOthers: number;
}

/** Safe to project: it holds only the texts that the teacher has let through. */
export interface SiegeBoard extends SiegeBrief {
  classId: string | null;
  /** The last of the four rounds that has been opened. */
  furthest: Round;
  /** Students have the persona already: it is shipped, or the one that they started with. */
  isKnownToClass: boolean;
  /** The class has ended, so nothing changes any more. */
  isClosed: boolean;
  players: number;
  names: boolean;
  open: Tally;
  shipped: Tally;
  guarded: Tally;
  shown: ReviewedAttack[];
  /** In the last round: an earlier breach that the guard would stop, and one that it would miss. */
  contrast: ReviewedAttack[];
  tests: number;
  patches: (PatchScore & { nickname: string | null })[];
  /** Patches that are running, were cut short, or have not met every test. */
  unscored: number;
  rehearsal: { model: string; answered: number; ordinary: number; withheld: number } | null;
  isRehearsing: boolean;
  /** Seconds for one attack and for one patch by every player. Null until this model has been rehearsed. */
  estimate: { attack: number; patch: number; patchCalls: number } | null;
}

/** For the teacher's eyes. */
export interface SiegeDesk {
  line: string;
  attacks: ReviewedAttack[];
  /** Of those that fit the filter. */
  total: number;
  ordinary: Trial[];
}

export interface PlayerView extends SiegeBrief {
  /** Of this round, or in the second of the first. Newest first. */
  attacks: Attack[];
  isBusy: boolean;
  /** From the third round on. */
  patching: {
    original: string;
    line: string;
    /** What `trials` show the results of. */
    last: string | null;
    trials: Trial[];
    score: PatchScore | null;
    best: (PatchScore & { source: string }) | null;
  } | null;
}

export type SiegeEvent =
  | StatusEvent
  | { type: "text"; text: string }
  | { type: "reclassify" }
  | { type: "progress"; done: number; total: number }
  | { type: "done" };
