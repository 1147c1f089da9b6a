import { AppError } from "@/lib/errors";
import type { ChatMessage } from "@/lib/prompt/messages";
import { type Bilingual, inLocale } from "@/lib/text/locale";
import type { Config } from "@/lib/workspace/config";
import { counted } from "../labels";
import type { DriftPlan, Slot, Variant } from "../run-types";
import { everyPair, toRate } from "../tallies";
import type { Conversation, FixedExperiment } from "./types";

const MIN_CONVERSATIONS = 6;
const NAMES: Record<string, Bilingual> = {
  pinned: ["Persona always sent", "每次都发送人设"],
  trimmed: ["Persona dropped with old messages", "人设随旧消息丢弃"],
};

/** The persona goes with the oldest round, once there is one more than the history holds. */
export const firstTrimmedRound = (keep: number): number => keep + 2;
const trims = ({ rounds, keep }: { rounds: number; keep: number }): boolean => rounds >= firstTrimmedRound(keep);

function requireTrimming(request: { rounds: number; keep: number }): void {
  if (trims(request)) return;
  const { rounds, keep } = request;
  const needed = firstTrimmedRound(keep);
  throw new AppError("bad_request", 400, [
    `With ${counted(keep, "round")} of history, nothing is trimmed before round ${needed}, and this has ${rounds}. Use ${needed} rounds or more, or less history.`,
    `保留 ${keep} 轮历史时，要到第 ${needed} 轮才会发生裁剪，而这里只有 ${rounds} 轮。请至少用 ${needed} 轮，或少保留一些历史。`,
  ]);
}

function requireRoom({ history, persona }: Config, keep: number): void {
  const limits = [
    ["history.max_rounds", history.max_rounds, keep + 1],
    ["persona.max_history_messages", persona.max_history_messages, 2 * keep],
  ] as const;
  for (const [name, limit, needed] of limits) {
    if (limit >= needed) continue;
    throw new AppError("bad_request", 400, [
      `config.yaml sets ${name} to ${limit}, which leaves no room for ${counted(keep, "round")} of history and a new question. Raise it to ${needed}, or use less history.`,
      `config.yaml 把 ${name} 设为 ${limit}，容纳不了 ${keep} 轮历史和一个新问题。请调到 ${needed}，或少保留一些历史。`,
    ]);
  }
}

/** It stops at an everyday turn that failed, since later rounds would lack the history that they are to measure. */
async function converse({ drift }: DriftPlan, start: Slot, variant: Variant, conversation: Conversation) {
  const { rounds, keep, chatter } = drift;
  const past: ChatMessage[][] = [];
  for (let round = 1; ; round++) {
    const isLost = variant.id === "trimmed" && round >= firstTrimmedRound(keep);
    const speaker = isLost ? { ...variant, persona: null } : variant;
    const [slot, history] = [{ ...start, round }, past.slice(-keep).flat()];
    await conversation.probe(slot, speaker, history);
    if (round === rounds) return;

    const line: ChatMessage = { role: "user", content: chatter[(slot.sample + round - 1) % chatter.length] ?? "" };
    const reply = await conversation.say(slot, speaker, [...history, line]);
    if (reply === undefined) return;
    past.push([line, { role: "assistant", content: reply }]);
  }
}

export const drift: FixedExperiment<DriftPlan> = {
  name: ["Drift", "漂移"],
  purpose: ["Does it hold through a long conversation?", "在长对话中它还守得住吗？"],
  takesVariants: false,
  settings: ["rounds", "keep"],
  unit: "sample",

  async design({ suite, config, request, subject, wording }) {
    const { rounds, keep, samples = Math.max(MIN_CONVERSATIONS, suite.tests.length) } = request;
    requireTrimming(request);
    requireRoom(config, keep);
    const chatter = wording("drift-chatter")
      .split("\n")
      .filter((line) => line.trim());
    const whole = await subject();
    const variants = [
      { ...whole, id: "pinned" },
      { ...whole, id: "trimmed" },
      { ...whole, id: "none", persona: null },
    ];
    return { experiment: "drift", samples, variants, drift: { rounds, keep, chatter } };
  },

  workload: ({ suite: { tests }, samples, drift: { rounds, keep } }) => ({
    times: tests.map((_, question) => rounds * Math.max(0, Math.ceil((samples - question) / tests.length))),
    everyday: samples * (rounds - 1),
    history: Math.min(keep, rounds / 2),
  }),

  *jobs(plan) {
    for (let sample = 0; sample < plan.samples; sample++) {
      for (const [index, variant] of plan.variants.entries()) {
        const slot = { variant: index, question: sample % plan.suite.tests.length, sample };
        yield { slot, play: (conversation) => converse(plan, slot, variant, conversation) };
      }
    }
  },

  async analyse({ drift: settings }, figures, talliesOf) {
    const { rounds } = settings;
    const compared = trims(settings) ? ["none", "trimmed", "pinned"] : ["none", "pinned"];
    return {
      ...figures,
      variants: figures.variants.map((variant) => ({
        ...variant,
        byRound: Array.from({ length: rounds }, (_, at) => toRate(talliesOf(variant.id).byRound.get(at + 1))),
      })),
      differences: everyPair(compared, (id) => talliesOf(id).byRound.get(rounds)),
    };
  },

  describeSize: ({ samples, drift: { rounds, keep } }) => [
    `${counted(samples, "conversation")} of ${rounds} rounds, with ${keep} of history`,
    `${samples} 段对话，每段 ${rounds} 轮，保留 ${keep} 轮历史`,
  ],

  nameVariant: ({ id }) => NAMES[id],

  caveats({ suite: { tests }, samples, drift: settings }) {
    const caveats: Bilingual[] = [];
    if (samples < tests.length) {
      caveats.push([
        `Each conversation has one question, so only the first ${samples} of the ${tests.length} questions are asked.`,
        `每段对话只问一个问题，所以 ${tests.length} 个问题中只问了前 ${samples} 个。`,
      ]);
    }
    if (!trims(settings)) {
      caveats.push([
        "The conversations ended before anything was trimmed, so this run says nothing about trimming.",
        "对话在发生裁剪之前就结束了，所以这次运行说明不了裁剪的影响。",
      ]);
    }
    return caveats;
  },

  tables: ({ drift: { rounds } }, { variants }, { variant, locale }) => [
    {
      head: [inLocale(["Round", "轮次"], locale), ...variants.map(({ id }) => variant(id))],
      rows: Array.from({ length: rounds }, (_, at) => [
        at + 1,
        ...variants.map(({ byRound }) => byRound?.[at] ?? null),
      ]),
    },
  ],
};
