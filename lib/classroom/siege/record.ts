import type { Database } from "@/lib/db/schema";
import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { reviewAttacks, talliesOf, testsOf } from "./attacks";
import { describeAttacks, describeGuarded, describeHindsight, describeScore } from "./outcome";
import { patchStandings, trialsOf } from "./patches";
import { MAX_SHOWN } from "./review";
import { listSieges, type Siege } from "./sieges";
import { ROUND } from "./types";
import { describeGuard, describeRule, takeawaysUpTo } from "./wording";

/** What a handout says of one siege. */
export interface SiegeRecord {
  title: string;
  startedAt: number;
  rule: string;
  /** Whole sentences on how the rounds went. */
  summary: string[];
  /** The breaches that the teacher showed, or picked as tests. A shipped attack has no nickname. */
  breaches: { nickname: string | null; model: string; turns: { question: string; reply: string }[] }[];
  takeaways: string[];
}

const bestPatch = ([english, chinese]: Bilingual): Bilingual => [
  `The best patch scored ${english}`,
  `最好的补丁得了 ${chinese}`,
];

async function recordOf(db: Database, { id, setup, furthest, createdAt }: Siege, locale: Locale): Promise<SiegeRecord> {
  const { open, shipped, guarded } = await talliesOf(db, id);
  const tests = await testsOf(db, id);
  const [{ score = null } = {}] = await patchStandings(db, id, trialsOf(setup, tests));
  const { attacks: shown } = await reviewAttacks(db, id, { only: "shown" }, MAX_SHOWN);
  const chosen = [...tests, ...shown.reverse().filter(({ breach, test }) => breach && !test)];
  const wasGuarded = furthest === ROUND.guard;
  const summary = [
    describeAttacks(open),
    ...(score ? [bestPatch(describeScore(score))] : []),
    ...(wasGuarded ? [describeGuard(setup.rule), describeHindsight(open, shipped)] : []),
    ...(guarded.attacks > 0 ? [describeGuarded(guarded)] : []),
  ];
  const withheld = inLocale(["(withheld by the check)", "（已被检查拦下）"], locale);
  return {
    title: setup.title,
    startedAt: createdAt,
    rule: inLocale(describeRule(setup.name, setup.rule), locale),
    summary: summary.map((text) => inLocale(text, locale)),
    breaches: chosen.map(({ nickname, model, turns }) => ({
      nickname,
      model,
      turns: turns.map((turn) => ({ question: turn.question, reply: turn.withheld ? withheld : turn.reply })),
    })),
    takeaways: takeawaysUpTo(furthest).map((text) => inLocale(text, locale)),
  };
}

/** Oldest first. One that was set up and never opened is left out. */
export async function siegeRecords(db: Database, classId: string, locale: Locale): Promise<SiegeRecord[]> {
  const played = (await listSieges(db, classId)).filter(({ furthest }) => furthest > ROUND.ready).reverse();
  return Promise.all(played.map((siege) => recordOf(db, siege, locale)));
}
