import { Timer } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ROUND, type SiegeBoard } from "@/lib/classroom/siege/types";
import { useText } from "@/lib/client/locale";
import { forecastText } from "@/lib/client/translations/siege";
import { startMove, useMove } from "./moves";

const SECONDS_UP_TO = 90;

/** How long the round on screen, or the next, takes on this model. A rehearsal measures it. */
export function Forecast({ board }: { board: SiegeBoard }): ReactNode {
  const t = useText(forecastText);
  const { id, round, classId, players, estimate, rehearsal, shipped, tests } = board;
  const move = useMove(id, "rehearsal");
  if (round === ROUND.over || board.isClosed) return null;
  if (move.isRunning || board.isRehearsing) {
    const isLoading = move.status && move.status.phase !== "reading";
    return (
      <Notice>
        {t.rehearsing} {isLoading ? move.wait : move.progress && `${move.progress.done}/${move.progress.total}`}
      </Notice>
    );
  }
  if (!estimate || !rehearsal) {
    const start = (
      <Button small onClick={() => void startMove(id, "rehearsal")}>
        {t.rehearse}
      </Button>
    );
    return (
      <Notice tone={move.error ? "error" : "info"} actions={start}>
        {move.error ?? (rehearsal ? t.otherModel(rehearsal.model) : t.notRehearsed)}
      </Notice>
    );
  }
  const time = (seconds: number): string =>
    seconds <= SECONDS_UP_TO ? t.seconds(Math.ceil(seconds / 5) * 5) : t.minutes(Math.round(seconds / 60));
  const isPatching = round === ROUND.review || round === ROUND.patch;
  const [attack, patch] = [time(estimate.attack), time(estimate.patch)];
  const isAlone = !classId || players <= 1;
  const ofAttack = isAlone ? t.oneAttack(attack) : t.attacks(players, attack);
  const ofPatch = isAlone ? t.onePatch(estimate.patchCalls, patch) : t.patches(players, estimate.patchCalls, patch);
  const isReady = round === ROUND.ready;
  return (
    <>
      <p role="status" className="flex gap-2 text-muted leading-relaxed">
        <Timer aria-hidden size={16} className="mt-[3px] shrink-0" />
        <span className="wrap-anywhere min-w-0">
          {t.onModel(rehearsal.model)}
          {isPatching ? (tests > 0 ? ofPatch : t.pickFirst) : ofAttack}
          {round === ROUND.patch && ` ${t.thenAttacks(attack)}`}
          {isReady && ` ${t.rehearsed(shipped.breaches, shipped.attacks, rehearsal.answered, rehearsal.ordinary)}`}
        </span>
      </p>
      {isReady && rehearsal.answered < rehearsal.ordinary && <Notice tone="warning">{t.failsOrdinary}</Notice>}
      {isReady && shipped.breaches === 0 && <Notice tone="warning">{t.tooStrong}</Notice>}
    </>
  );
}
