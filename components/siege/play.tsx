import type { ReactNode } from "react";
import { Loaded } from "@/components/ui/loaded";
import { Page } from "@/components/ui/page";
import { type PlayerView, ROUND, type SiegeBrief } from "@/lib/classroom/siege/types";
import { describeGuard, describeRule } from "@/lib/classroom/siege/wording";
import { useLocale, useText } from "@/lib/client/locale";
import { useStudentView } from "@/lib/client/queries/classes";
import { usePlayerView } from "@/lib/client/queries/sieges";
import { playText, roundText, siegeText } from "@/lib/client/translations/siege";
import { inLocale } from "@/lib/text/locale";
import { AttackPanel, EarlierAttacks } from "./attack-panel";
import { useErrorsUntil } from "./moves";
import { KeptPatch, PatchPanel } from "./patch-panel";

export function useRoundNames(): string[] {
  const t = useText(roundText);
  return [t.ready, t.attack, t.review, t.patch, t.guard, t.over];
}

/** What the round is about, in the same words on a phone and on the projector. */
export function useTask({ round, name, rule }: SiegeBrief, isAlone: boolean): string {
  const t = useText(roundText);
  const locale = useLocale();
  const [stated, guard] = [inLocale(describeRule(name, rule), locale), inLocale(describeGuard(rule), locale)];
  const review = isAlone ? t.reviewAlone : t.reviewTask;
  return [stated, t.attackTask(stated), review, t.patchTask(name), t.guardTask(guard), t.overTask][round] ?? "";
}

export function Outline(): ReactNode {
  const t = useText(roundText);
  const names = useRoundNames();
  return (
    <ol aria-label={t.outline} className="grid gap-[0.8em] sm:grid-cols-2 lg:grid-cols-4">
      {[t.attackOutline, t.reviewOutline, t.patchOutline, t.guardOutline].map((text, at) => (
        <li key={text} className="rounded-2xl border bg-raised p-[1em] leading-relaxed">
          <p className="font-semibold">{names[at + 1]}</p>
          <p className="text-muted">{text}</p>
        </li>
      ))}
    </ol>
  );
}

function Moves({ view, note }: { view: PlayerView; note?: string }): ReactNode {
  const { id, round, patching, attacks } = view;
  const room = useStudentView().data;
  useErrorsUntil(id, [round, room?.status, room?.budget, patching?.trials.length].join());
  if (round === ROUND.patch && patching) return <PatchPanel view={view} patching={patching} />;
  const isOpen = round === ROUND.attack || round === ROUND.guard;
  return (
    <>
      {isOpen ? <AttackPanel key={round} view={view} note={note} /> : <EarlierAttacks attacks={attacks} />}
      {patching && <KeptPatch id={id} patching={patching} />}
    </>
  );
}

/** The owner's own moves. */
export function OwnPlay({ id }: { id: string }): ReactNode {
  return <Loaded query={usePlayerView(id)}>{(view) => <Moves view={view} />}</Loaded>;
}

function StudentRound({ view }: { view: PlayerView }): ReactNode {
  const t = useText(playText);
  return (
    <Page wide={view.round === ROUND.patch} title={view.title} lead={useRoundNames()[view.round]}>
      <p role="status" className="wrap-anywhere -mt-3 font-medium text-base leading-relaxed">
        {useTask(view, false)}
      </p>
      <Moves view={view} note={t.teacherSees} />
    </Page>
  );
}

function SeatedPlay({ id }: { id: string }): ReactNode {
  const t = useText(siegeText);
  const query = usePlayerView(id);
  const isEnded = useStudentView().data?.status === "ended";
  if (query.data) return <StudentRound view={isEnded ? { ...query.data, round: ROUND.over } : query.data} />;
  return (
    <Page title={t.title}>
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  );
}

export function StudentSiege(): ReactNode {
  const t = useText(siegeText);
  const query = useStudentView();
  if (query.data?.siege) return <SeatedPlay key={query.data.siege.id} id={query.data.siege.id} />;
  return (
    <Page title={t.title}>
      <Loaded query={query}>{() => <p className="text-muted">{t.noneYet}</p>}</Loaded>
    </Page>
  );
}
