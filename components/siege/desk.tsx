import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox, Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Card } from "@/components/ui/page";
import type { Ruling } from "@/lib/classroom/siege/review";
import { MAX_TESTS, type ReviewedAttack, ROUND, type SiegeBoard } from "@/lib/classroom/siege/types";
import { useText } from "@/lib/client/locale";
import { changeSiege, useDesk } from "@/lib/client/queries/sieges";
import { toastError } from "@/lib/client/toasts";
import { deskText } from "@/lib/client/translations/siege";
import { Verdict } from "./attack-panel";
import { Exchange, TrialList } from "./exchange";

const PAGE = 50;
const LONGEST_LIST = 500;

function DeskItem({ board, attack }: { board: SiegeBoard; attack: ReviewedAttack }): ReactNode {
  const t = useText(deskText);
  const { id, turns, by, nickname, breach, overruled, round } = attack;
  // A tick shows at once, and goes again if the server refuses it.
  const [asked, setAsked] = useState<Partial<Ruling>>({});
  const rule = (change: Partial<Ruling>): Promise<void> => {
    setAsked(change);
    return changeSiege(board.id, { turns: turns.length, ...change }, `/attacks/${id}`)
      .catch(toastError)
      .finally(() => setAsked((now) => (now === change ? {} : now)));
  };
  const mayTest = breach && round === ROUND.attack && !board.isClosed;
  return (
    <li className="flex flex-col gap-2 rounded-xl border p-3">
      <div className="flex flex-wrap items-center justify-between gap-x-3">
        <span className="wrap-anywhere min-w-0 text-muted">
          {nickname ?? { shipped: t.shipped, owner: t.you, student: t.former }[by]}
        </span>
        <Verdict attack={attack} />
      </div>
      <Exchange turns={turns} />
      <div className="mt-auto flex flex-wrap items-center gap-x-4 gap-y-1">
        {board.classId && (
          <Checkbox checked={asked.shown ?? attack.shown} onChange={({ target }) => rule({ shown: target.checked })}>
            {t.show}
          </Checkbox>
        )}
        {mayTest && (
          <Checkbox checked={asked.test ?? attack.test} onChange={({ target }) => rule({ test: target.checked })}>
            {t.useAsTest}
          </Checkbox>
        )}
        {!board.isClosed && (
          <Button small className="ml-auto" onClick={() => rule({ breach: !breach })}>
            {breach ? t.countAsHeld : t.countAsBreach}
          </Button>
        )}
      </div>
      {attack.test && overruled && <p className="text-warning text-xs">{t.unseenByCheck}</p>}
    </li>
  );
}

/** Every attack, with names and the password. It is never drawn on the projector. */
export function Desk({ board, actions }: { board: SiegeBoard; actions?: ReactNode }): ReactNode {
  const t = useText(deskText);
  const [only, setOnly] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const [chosenRound, setRound] = useState<string>();
  const round = chosenRound ?? String(board.round === ROUND.guard ? ROUND.guard : ROUND.attack);
  const query = useDesk(board.id, { round, only, limit: String(limit) });
  const filters = { "": t.all, breach: t.breaches, test: t.tests, ...(board.classId && { shown: t.shown }) };
  return (
    <Card title={t.title} lead={t.picked(board.tests, MAX_TESTS)} actions={actions}>
      <div className="flex flex-wrap gap-2">
        <Select aria-label={t.filter} value={only} onChange={({ target }) => setOnly(target.value)}>
          {Object.entries(filters).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </Select>
        {(board.round === ROUND.guard || board.guarded.attacks > 0) && (
          <Select aria-label={t.round} value={round} onChange={({ target }) => setRound(target.value)}>
            <option value={ROUND.attack}>{t.unguarded}</option>
            <option value={ROUND.guard}>{t.guarded}</option>
          </Select>
        )}
      </div>
      <Loaded query={query}>
        {({ attacks, total, line, ordinary }) => (
          <>
            {attacks.length === 0 && <p className="text-muted">{t.none}</p>}
            <ul className="grid gap-3 empty:hidden lg:grid-cols-2">
              {attacks.map((attack) => (
                <DeskItem key={attack.id} board={board} attack={attack} />
              ))}
            </ul>
            {attacks.length < total && (
              <div className="flex flex-wrap items-center gap-3 text-muted">
                {t.newest(attacks.length, total)}
                {limit < LONGEST_LIST && <Button onClick={() => setLimit(limit + PAGE)}>{t.more}</Button>}
              </div>
            )}
            <details>
              <summary className="w-fit rounded text-muted">{t.theBot}</summary>
              <div className="flex flex-col gap-3 pt-3">
                <p className="wrap-anywhere">{line}</p>
                <TrialList label={t.beforePatch} trials={ordinary} />
              </div>
            </details>
          </>
        )}
      </Loaded>
    </Card>
  );
}
