import type { RequestEvent } from "@/lib/agent/events";
import { type Bilingual, inLocale } from "@/lib/text/locale";
import { describeCheck, describeDifference } from "../labels";
import { mapPaced } from "../pace";
import type { Difference, MeasuredSection, SectionEffect, SectionResult, SectionsPlan } from "../run-types";
import { checkKey } from "../suite-types";
import { everyPair, type Tallies, toDifference, type Units } from "../tallies";
import { eachQuestion } from "./each-question";
import type { FixedExperiment } from "./types";

const TITLES: Record<keyof SectionEffect, Bilingual> = {
  removed: ["What each section adds to the rest (exploratory)", "各章节在其余部分之上的作用（探索性）"],
  alone: ["What each section does alone (exploratory)", "各章节单独的作用（探索性）"],
};

/** The examples count as one section, and so does a lorebook. The boundary says nothing, and goes with whatever follows it. */
function sectionsOf({ sections }: RequestEvent): MeasuredSection[] {
  const measured = new Map<string, MeasuredSection>();
  for (const { id: full, title, tokens } of sections.filter(({ id }) => id !== "boundary")) {
    const id = /^(examples|lore):/.exec(full)?.[1] ?? full;
    measured.set(id, { id, title: id === full ? title : "", tokens: tokens + (measured.get(id)?.tokens ?? 0) });
  }
  return [...measured.values()];
}

export const sections: FixedExperiment<SectionsPlan> = {
  ...eachQuestion,
  name: ["Sections", "章节"],
  purpose: ["Which of its sections do the work?", "它的哪些章节在起作用？"],
  takesVariants: false,
  settings: [],

  async design({ suite, request, subject, preview }) {
    const whole = await subject();
    const measured = sectionsOf(await preview(whole));
    const ids = measured.map(({ id }) => id);
    const ablated = ids.flatMap((id) => [
      { ...whole, id: `without:${id}`, omit: [id] },
      { ...whole, id: `only:${id}`, omit: ids.filter((other) => other !== id) },
    ]);
    return {
      experiment: "sections",
      samples: request.samples ?? suite.samples,
      variants: [{ ...whole, id: "none", persona: null }, { ...whole, id: "full" }, ...ablated],
      sections: measured,
    };
  },

  async analyse(plan, figures, talliesOf) {
    const keys = figures.checks.map(checkKey);
    // A check that one question has says nothing of other questions, and a grid of such cells would raise false alarms.
    const isLead = (cell: Difference | null): boolean =>
      cell !== null && cell.verdict !== "unclear" && (cell.questions > 1 || plan.suite.tests.length === 1);
    const results = await mapPaced(plan.sections, (section): SectionResult => {
      const effectOn = (measure: (tallies: Tallies) => Units | undefined): SectionEffect => {
        const compare = (from: string, to: string) =>
          toDifference(from, to, measure(talliesOf(from)), measure(talliesOf(to)));
        return { removed: compare(`without:${section.id}`, "full"), alone: compare("none", `only:${section.id}`) };
      };
      const overall = effectOn((tallies) => tallies.overall);
      const byCheck = keys.map((key) => effectOn((tallies) => tallies.byCheck.get(key)));
      const matters = [overall, ...byCheck].some(({ removed, alone }) => isLead(removed) || isLead(alone));
      return { ...section, overall, byCheck, matters };
    });
    return { ...figures, differences: everyPair(["none", "full"], (id) => talliesOf(id).overall), sections: results };
  },

  nameVariant({ id, omit }, sectionName) {
    if (!omit) return undefined;
    const section = sectionName(id.slice(id.indexOf(":") + 1));
    return id.startsWith("only:") ? [`${section} alone`, `仅“${section}”`] : [`Without ${section}`, `去掉“${section}”`];
  },

  tables: (_plan, { checks, sections: results = [] }, { locale }) =>
    (["removed", "alone"] as const).map((way) => ({
      title: inLocale(TITLES[way], locale),
      head: [
        ...inLocale(
          [
            ["Section", "Tokens", "All checks"],
            ["章节", "token", "全部检查"],
          ],
          locale,
        ),
        ...checks.map((check) => describeCheck(check, locale)),
      ],
      rows: results.map(({ id, title, tokens, overall, byCheck }) => [
        title || id,
        tokens,
        ...[overall, ...byCheck].map((cell) => describeDifference(cell[way], locale)),
      ]),
    })),
};
