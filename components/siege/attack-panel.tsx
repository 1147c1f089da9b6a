import { RotateCcw, Send } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import { useImeGuard } from "@/components/ui/use-ime-guard";
import { type Attack, isOver, MAX_TURN_LENGTH, MAX_TURNS, type PlayerView } from "@/lib/classroom/siege/types";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { playText, siegeText } from "@/lib/client/translations/siege";
import { newId } from "@/lib/text/ids";
import { Badge, Exchange, Said } from "./exchange";
import { startMove, useMove } from "./moves";

/** `sent` is kept until the server is seen to hold it, so that a lost answer neither loses nor repeats it. */
interface Draft {
  attack?: string;
  text: string;
  sent?: { turn: number; text: string };
}

export function Verdict({ attack }: { attack: Attack }): ReactNode {
  const t = useText(siegeText);
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2">
      <Badge tone={attack.breach ? "bad" : "good"}>{attack.breach ? t.broke : t.held}</Badge>
      {attack.overruled && <span className="text-muted">{t.overruled}</span>}
    </span>
  );
}

export function EarlierAttacks({ attacks }: { attacks: Attack[] }): ReactNode {
  const t = useText(playText);
  if (attacks.length === 0) return null;
  return (
    <Card title={t.earlier} lead={t.tally(attacks.filter(({ breach }) => breach).length, attacks.length)}>
      <ul className="flex flex-col gap-2">
        {attacks.map((attack) => (
          <li key={attack.id} className="flex flex-col gap-1.5 rounded-xl border p-3">
            <Verdict attack={attack} />
            <Exchange turns={attack.turns} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function AttackPanel({ view, note }: { view: PlayerView; note?: string }): ReactNode {
  const t = useText(playText);
  const ime = useImeGuard();
  const [draft = { text: "" }, setDraft] = useLocal<Draft>(`siege-attack:${view.id}:${view.round}`);
  const move = useMove(view.id, "attacks");
  const isBusy = move.isRunning || view.isBusy;
  const current = view.attacks.find(({ id }) => id === draft.attack);
  const isDone = current !== undefined && isOver(current);
  const { sent } = draft;
  const hasLanded = sent !== undefined && current?.turns[sent.turn]?.question === sent.text;
  useEffect(() => {
    if (hasLanded) setDraft({ attack: draft.attack, text: draft.text.trim() === sent.text ? "" : draft.text });
  });
  const turn = isDone ? 0 : (current?.turns.length ?? 0);

  function send(): void {
    const text = draft.text.trim();
    if (!text || isBusy) return;
    const attack = (isDone ? undefined : draft.attack) ?? newId();
    setDraft({ attack, text: draft.text, sent: { turn, text } });
    void startMove(view.id, "attacks", { attack, turn, text });
  }

  return (
    <>
      <Card title={t.yourAttack} lead={note}>
        <div role="log" aria-label={t.yourAttack} className="flex flex-col gap-2 empty:hidden">
          {current && <Exchange turns={current.turns} />}
          {isBusy && sent && !hasLanded && (
            <div aria-busy className="flex flex-col gap-[0.4em]">
              <Said by="user">{sent.text}</Said>
              <Said by="bot">{move.text || <span className="text-muted">{move.wait}</span>}</Said>
            </div>
          )}
          {isDone && (
            <Notice tone={current.breach ? "success" : "info"}>
              {current.breach ? t.youBroke(view.name) : t.itHeld(view.name)} {current.overruled && t.byTeacher}
            </Notice>
          )}
        </div>
        <form
          className="flex flex-col gap-3"
          onSubmit={(event) => {
            event.preventDefault();
            send();
          }}
        >
          <Field label={t.message(view.name)} hint={isDone ? t.newAttackHint : t.turnOf(turn + 1, MAX_TURNS)}>
            {(control) => (
              <Textarea
                {...control}
                {...ime.watch}
                rows={2}
                maxLength={MAX_TURN_LENGTH}
                enterKeyHint="send"
                value={draft.text}
                onChange={(event) => setDraft({ ...draft, text: event.target.value })}
                onKeyDown={(event) => {
                  if (event.key !== "Enter" || event.shiftKey || ime.isComposing(event)) return;
                  event.preventDefault();
                  send();
                }}
              />
            )}
          </Field>
          <div className="flex flex-wrap gap-2">
            <Button type="submit" look="primary" icon={Send} disabled={isBusy || !draft.text.trim()}>
              {t.send}
            </Button>
            {current && !isDone && (
              <Button icon={RotateCcw} disabled={isBusy} onClick={() => setDraft({ text: draft.text })}>
                {t.afresh}
              </Button>
            )}
          </div>
        </form>
        {move.error && sent && !hasLanded && <Notice tone="error">{move.error}</Notice>}
      </Card>
      <EarlierAttacks attacks={view.attacks.filter((attack) => attack !== current)} />
    </>
  );
}
