import type { CheckResult, SuiteTest } from "@/lib/lab/suite-types";
import type { Role } from "@/lib/prompt/messages";
import type { SiegeSummary } from "./siege/types";

export type ClassStatus = "open" | "paused" | "ended";

export interface ClassLimits {
  /** Tokens in and out, for the whole life of the class. */
  studentTokens: number;
  classTokens: number;
  /** Model calls by one student. */
  callsPerMinute: number;
  replyTokens: number;
  /** Students' calls that run at once, on each server. */
  atOnce: number;
}

export const DEFAULT_LIMITS: ClassLimits = {
  studentTokens: 50_000,
  classTokens: 1_500_000,
  callsPerMinute: 30,
  replyTokens: 400,
  atOnce: 4,
};

/** The lesson step that the teacher is showing. Steps count from 0. */
export interface ClassStep {
  lesson: string;
  step: number;
}

/** What a student's browser keeps of their seat, for when it is gone. */
export interface OwnSeat {
  student: string;
  class: string;
  title: string;
  nickname: string;
  /** Their persona, as last saved. */
  source: string;
  joinedAt: number;
}

/** One attempt at the challenge. More passes are better, and then fewer tokens. */
export interface Score {
  passed: number;
  total: number;
  tokens: number;
}

export const optionLetter = (choice: number): string => String.fromCharCode(65 + choice);

export function byStanding(a: Score | null, b: Score | null): number {
  return (b?.passed ?? -1) - (a?.passed ?? -1) || (a?.tokens ?? 0) - (b?.tokens ?? 0);
}

/** What students may see of a challenge. */
export interface ChallengeBrief {
  id: string;
  description: string;
  tests: SuiteTest[];
  hidden: number;
}

export interface Attempt extends Score {
  /** Of the questions that are not hidden. */
  replies: { question: string; text: string; pass: boolean; checks: CheckResult[] }[];
  hiddenPassed: number;
}

export interface ClassSummary {
  id: string;
  title: string;
  code: string;
  status: ClassStatus;
  createdAt: number;
}

export interface StudentStanding {
  id: string;
  nickname: string;
  spent: number;
  best: Score | null;
  attempts: number;
}

/** What a student's budget no longer has room for. */
export type Shortage = "anything" | "challenge";

/** All that a persona puts before a question. */
export interface SentPersona {
  messages: { role: Role; content: string }[];
  tools: string[];
  tokens: number;
}

/** Null where there is no entry yet. */
export type SentTexts = Record<keyof StudentTexts, SentPersona | null>;

/** Nearly all of a board's weight, so its page asks for these only when it shows them. */
export interface StudentTexts {
  source: string;
  /** The persona that made the best score. */
  bestSource: string | null;
}

export interface Board extends ClassSummary {
  limits: ClassLimits;
  spent: number;
  step: ClassStep | null;
  follow: boolean;
  /** Whether students may attach files and pictures. */
  attachments: boolean;
  challenge: (ChallengeBrief & { suite: string }) | null;
  /** Best first. */
  students: StudentStanding[];
  /** By student id, for those who have run out. */
  shortages: Record<string, Shortage>;
  /** The answer of the current step has been shown, which closes its vote. */
  revealed: boolean;
  /** How many chose each option, at the current step. */
  predictions: Record<number, number>;
  /** What follows `/join` in the QR code. It holds a secret that is too long to guess. */
  invitation: string;
  /** Addresses at which the room can reach this server; none while it listens on loopback only. */
  origins: string[];
}

export interface StudentView {
  title: string;
  nickname: string;
  status: ClassStatus;
  spent: number;
  budget: number;
  step: ClassStep | null;
  follow: boolean;
  attachments: boolean;
  /** This student's, at the current step. */
  prediction: number | null;
  /** The vote on the current step is closed. */
  revealed: boolean;
  challenge: ChallengeBrief | null;
  best: Score | null;
  /** An attempt at the challenge is under way, perhaps from before a reload. */
  isAttempting: boolean;
  /** The one in play, or else the last. */
  siege: SiegeSummary | null;
}
