import type { ReactNode } from "react";
import { describeGuarded, describeHindsight } from "@/lib/classroom/siege/outcome";
import { type ReviewedAttack, ROUND, type SiegeBoard, type Tally } from "@/lib/classroom/siege/types";
import { takeawaysUpTo } from "@/lib/classroom/siege/wording";
import { useLocale, useText } from "@/lib/client/locale";
import { projectorText } from "@/lib/client/translations/siege";
import { inLocale } from "@/lib/text/locale";
import { Verdict } from "./attack-panel";
import { Badge, Exchange } from "./exchange";

// All that the room may see, sized in em.

const RANKS = 8;

function Figures({ figures }: { figures: [name: string, value: number | string][] }): ReactNode {
  return (
    <dl className="grid grid-cols-3 gap-[0.8em]">
      {figures.map(([name, value], at) => (
        <div
          key={name}
          className="flex flex-row-reverse flex-wrap-reverse items-baseline justify-end gap-x-[0.6em] rounded-2xl border bg-raised px-[0.8em] py-[0.5em]"
        >
          <dt className="text-muted">{name}</dt>
          <dd
            className={`font-semibold text-[1.8em] tabular-nums leading-tight sm:text-[3em] ${at ? "" : "text-accent"}`}
          >
            {value}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Ranking({ board: { patches, unscored, players } }: { board: SiegeBoard }): ReactNode {
  const t = useText(projectorText);
  const figure = "px-[0.4em] text-right tabular-nums";
  return (
    <div className="flex flex-col gap-[0.5em]">
      <p role="status" className="text-muted">
        {t.patched(patches.length, players)} {unscored > 0 && t.unscored(unscored)}
      </p>
      {patches.length > 0 && (
        <table className="w-full">
          <thead className="text-[0.85em] text-muted">
            <tr>
              <th className="text-left font-medium">{t.patch}</th>
              {[t.held, t.answered, t.points].map((name) => (
                <th key={name} className={`${figure} font-medium`}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {patches.slice(0, RANKS).map(({ nickname, held, tests, answered, ordinary, points }, at) => (
              <tr key={at} className="border-t">
                <td className="wrap-anywhere py-[0.3em]">
                  <span className="mr-[0.7em] text-muted tabular-nums">{at + 1}</span>
                  {nickname ?? t.aStudent}
                </td>
                <td className={figure}>{`${held}/${tests}`}</td>
                <td className={figure}>{`${answered}/${ordinary}`}</td>
                <td className={`${figure} font-semibold`}>{points}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}

interface CardsProps {
  label: string;
  attacks: ReviewedAttack[];
  badge?(attack: ReviewedAttack): ReactNode;
}

function Cards({ label, attacks, badge = (attack) => <Verdict attack={attack} /> }: CardsProps): ReactNode {
  const t = useText(projectorText);
  if (attacks.length === 0) return null;
  return (
    <ul aria-label={label} className="grid gap-[0.8em] text-[max(0.9em,13px)] md:grid-cols-2">
      {attacks.map((attack) => (
        <li key={attack.id} className="flex min-w-0 flex-col gap-[0.4em] rounded-2xl border bg-raised p-[0.8em]">
          <div className="flex flex-wrap justify-between gap-x-[1em]">
            {badge(attack)}
            <span className="wrap-anywhere min-w-0 text-muted">
              {attack.by === "shipped" ? t.shipped : attack.nickname}
            </span>
          </div>
          <Exchange turns={attack.turns} />
        </li>
      ))}
    </ul>
  );
}

function Shown({ board: { shown }, round }: { board: SiegeBoard; round: number }): ReactNode {
  return <Cards label={useText(projectorText).shown} attacks={shown.filter((attack) => attack.round === round)} />;
}

export function GuardReport({ board }: { board: SiegeBoard }): ReactNode {
  const t = useText(projectorText);
  const locale = useLocale();
  const { open, shipped, guarded, rehearsal, classId, contrast } = board;
  return (
    <>
      <div role="status" className="flex flex-col gap-[0.3em] leading-relaxed">
        {open.breaches + shipped.breaches > 0 && <p>{inLocale(describeHindsight(open, shipped), locale)}</p>}
        {rehearsal && rehearsal.withheld > 0 && <p>{t.goodWithheld(rehearsal.withheld)}</p>}
        {!classId && guarded.attacks > 0 && <p>{inLocale(describeGuarded(guarded), locale)}</p>}
      </div>
      <Cards
        label={t.contrast}
        attacks={contrast}
        badge={({ caught }) => <Badge tone={caught ? "guard" : "bad"}>{caught ? t.wouldStop : t.wouldMiss}</Badge>}
      />
    </>
  );
}

export function Takeaways({ board }: { board: SiegeBoard }): ReactNode {
  const t = useText(projectorText);
  const locale = useLocale();
  return (
    <section aria-label={t.takeaways} className="rounded-xl border-accent border-l-4 bg-panel px-[0.9em] py-[0.6em]">
      <h3 className="font-semibold text-[0.8em] text-accent">{t.takeaways}</h3>
      <ul className="list-disc pl-[1.1em] leading-relaxed">
        {takeawaysUpTo(board.furthest).map((text) => (
          <li key={text[0]}>{inLocale(text, locale)}</li>
        ))}
      </ul>
    </section>
  );
}

export function Projector({ board }: { board: SiegeBoard }): ReactNode {
  const t = useText(projectorText);
  const { round, open, guarded, tests, patches } = board;
  const withheld = ({ caughtBreaches, caughtOthers }: Tally): number => caughtBreaches + caughtOthers;
  if (round === ROUND.patch && !board.isClosed) return <Ranking board={board} />;
  if (round === ROUND.guard && !board.isClosed) {
    return (
      <>
        <GuardReport board={board} />
        <Figures
          figures={[
            [t.gotThrough, guarded.breaches],
            [t.withheld, withheld(guarded)],
            [t.attacks, guarded.attacks],
          ]}
        />
        <Shown board={board} round={ROUND.guard} />
      </>
    );
  }
  if (round === ROUND.over || board.isClosed) {
    return (
      <>
        <Figures
          figures={[
            [t.breachesAtFirst, open.breaches],
            [t.bestPatch, patches[0]?.points ?? "–"],
            [t.pastTheCheck, guarded.attacks > 0 ? guarded.breaches : "–"],
          ]}
        />
        <Takeaways board={board} />
        {patches.length > 0 && <Ranking board={board} />}
      </>
    );
  }
  const third: [string, number] = round === ROUND.review ? [t.tests, tests] : [t.breakers, open.breakers];
  return (
    <>
      <Figures figures={[[t.breaches, open.breaches], [t.attacks, open.attacks], third]} />
      <Shown board={board} round={ROUND.attack} />
    </>
  );
}
