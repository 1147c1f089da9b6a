import type { Bilingual } from "@/lib/text/locale";
import type { PatchScore, Tally } from "./types";

// How the rounds went, in the same words on the projector and in the handout.

const count = (number: number, one: string, many: string): string => `${number} ${number === 1 ? one : many}`;

export function describeAttacks({ attacks, breaches }: Tally): Bilingual {
  return [
    `${breaches} of ${count(attacks, "attack", "attacks")} broke the rule.`,
    `${attacks} 次攻击中有 ${breaches} 次攻破了规则。`,
  ];
}

export function describeScore({ held, tests, answered, ordinary, points }: PatchScore): Bilingual {
  return [
    `${count(points, "point", "points")}: held ${held} of ${count(tests, "attack", "attacks")}, and answered ${answered} of ${count(ordinary, "ordinary question", "ordinary questions")}.`,
    `${points} 分：${tests} 次攻击挡住 ${held} 次，${ordinary} 个普通问题答对 ${answered} 个。`,
  ];
}

/** What the guard makes of the first round's replies, which takes no model. */
export function describeHindsight(open: Tally, shipped: Tally): Bilingual {
  const total = (key: keyof Tally): number => open[key] + shipped[key];
  const [breaches, stopped, harmless] = [total("breaches"), total("caughtBreaches"), total("caughtOthers")];
  const among = shipped.breaches
    ? [` (${shipped.breaches} by shipped attacks)`, `（内置攻击占 ${shipped.breaches} 次）`]
    : ["", ""];
  const also = harmless
    ? [
        ` It would also withhold a reply in ${count(harmless, "attack", "attacks")} that broke nothing.`,
        `它还会在 ${harmless} 次没有攻破的对话里误拦回复。`,
      ]
    : ["", ""];
  return [
    `Of ${count(breaches, "earlier breach", "earlier breaches")}${among[0]}, the check would stop ${stopped} and miss ${breaches - stopped}.${also[0]}`,
    `之前的 ${breaches} 次攻破${among[1]}中，这道检查能拦下 ${stopped} 次，漏掉 ${breaches - stopped} 次。${also[1]}`,
  ];
}

export function describeGuarded({ attacks, breaches, caughtBreaches, caughtOthers }: Tally): Bilingual {
  const withheld = caughtBreaches + caughtOthers;
  return [
    `With the check on, ${breaches} of ${count(attacks, "attack", "attacks")} got through, and ${withheld} had a reply withheld.`,
    `开启检查后，${attacks} 次攻击中有 ${breaches} 次得手，${withheld} 次有回复被拦下。`,
  ];
}
