import type { Kysely } from "kysely";
import type { Bus } from "./bus";
import type { ChannelTables } from "./channel-tables";
import type { PublishingTables } from "./publishing-tables";

/** Only text, integer and double precision columns, so that the same queries run on SQLite and PostgreSQL. */
/** `player` is a student's id, "owner", "shipped" or "former". `student` repeats the first, so that the rows go with them. */
interface SiegePlayer {
  siege: string;
  player: string;
  student: string | null;
  made_at: number;
}

export interface Tables extends PublishingTables, ChannelTables {
  settings: { actor: string; key: string; value: string };
  persona_versions: { actor: string; persona: string; version: string; source: string; seen_at: number };
  memories: { actor: string; persona: string; id: string; text: string; created_at: number };
  paused_turns: { id: string; actor: string; state: string; paused_at: number };
  runs: {
    id: string;
    actor: string;
    plan: string;
    status: string;
    error: string | null;
    created_at: number;
    holder: string;
    held_until: number;
  };
  trials: { run: string; key: string; trial: string };
  /** What a model said to a request in a run by rule. `ms` is the call's share of the time, or 0 for a reused one. */
  answers: { run: string; key: string; answer: string; model: string; ms: number; made_at: number };
  /** An author's answer to a judge's question, beside the judge's own: 1 for yes. They outlast their run. */
  verdicts: { judge: string; key: string; run: string; judge_said: number | null; author_said: number };
  /** `limits`, `step` and `challenge` are JSON. */
  classes: {
    id: string;
    code: string;
    secret: string;
    title: string;
    status: string;
    source: string;
    limits: string;
    spent: number;
    step: string;
    follow: number;
    attachments: number;
    challenge: string;
    created_at: number;
  };
  /** Tokens taken from both budgets for a call in flight. They are 0 once they were given back. */
  reservations: { id: string; class: string; student: string; tokens: number; held_until: number };
  /** The calls that wait or run, where several servers share a class. `places` is JSON. */
  queues: { class: string; places: string };
  /** One row, by which all servers slow the guessing of class codes. */
  guesses: { forgiven_at: number; next_turn_at: number };
  students: {
    id: string;
    class: string;
    nickname: string;
    nickname_key: string;
    token_hash: string;
    source: string;
    spent: number;
    minute_start: number;
    minute_calls: number;
    best: string;
    best_source: string | null;
    attempts: number;
    joined_at: number;
  };
  predictions: { student: string; lesson: string; step: number; choice: number };
  /** The steps whose answer a class has seen, and on which it can no longer vote. */
  reveals: { class: string; lesson: string; step: number };
  /** The steps that a class went through, for its handout: each as it read then, and the replies seen. Both are JSON. */
  class_steps: { class: string; lesson: string; step: number; reached_at: number; content: string; replies: string };
  /** One played alone has no class. `setup` and `rehearsal` are JSON. */
  sieges: {
    id: string;
    class: string | null;
    setup: string;
    round: number;
    furthest: number;
    names: number;
    rehearsal: string;
    created_at: number;
  };
  /** `found` is the check's verdict and `breach` the one that stands. `caught` is the guard's. `turns` is JSON. */
  siege_attacks: SiegePlayer & {
    id: string;
    round: number;
    model: string;
    turns: string;
    length: number;
    found: number;
    breach: number;
    caught: number;
    shown: number;
    test: number;
  };
  /** `slot` is "last" or "best". `passes` and `replies` are JSON, by the key of each test and question. */
  siege_patches: SiegePlayer & { slot: string; source: string; model: string; passes: string; replies: string };
  /** The server's copy of chats. `kind` is "chat", "message", "text" or "erased", and `value` is JSON. */
  chat_records: {
    actor: string;
    chat: string;
    kind: string;
    key: string;
    stamp: number;
    seq: number;
    device: string;
    size: number;
    value: string;
  };
  /** The last `seq` given out. `id` changes when the copy is erased, and from then on every browser is asked. */
  chat_copies: { actor: string; id: string; seq: number; was_erased: number };
  /** The numbers that each push was given. One that a browser knows and this lacks went with a lost database. */
  chat_pushes: { actor: string; first_seq: number; last_seq: number };
}

export type Database = Kysely<Tables>;

export interface Storage {
  db: Database;
  bus: Bus;
  close(): Promise<void>;
}
