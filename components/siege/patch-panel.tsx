import { Download, FlaskConical, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import { describeScore } from "@/lib/classroom/siege/outcome";
import type { PlayerView } from "@/lib/classroom/siege/types";
import { download } from "@/lib/client/download";
import { useLocale, useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { playText, siegeText } from "@/lib/client/translations/siege";
import { inLocale } from "@/lib/text/locale";
import { ExampleForm } from "./example-form";
import { TrialList } from "./exchange";
import { startMove, useMove } from "./moves";

const LONGEST_PATCH = 20_000;

type Patching = NonNullable<PlayerView["patching"]>;

function usePatchText(id: string, { last, original }: Patching): [string, (text: string) => void] {
  const [draft, setDraft] = useLocal<string>(`siege-patch:${id}`);
  return [draft ?? last ?? original, setDraft];
}

function DownloadPatch({ source, line }: { source: string; line: string }): ReactNode {
  const t = useText(playText);
  return (
    <Button icon={Download} onClick={() => download("SOUL.md", `${source.trimEnd()}\n\n${line}\n`, "text/markdown")}>
      {t.download}
    </Button>
  );
}

/** After its round, a patch can still be taken home. */
export function KeptPatch({ id, patching }: { id: string; patching: Patching }): ReactNode {
  const t = useText(playText);
  const locale = useLocale();
  const [text] = usePatchText(id, patching);
  const { best, line, original } = patching;
  if (!best && text === original) return null;
  return (
    <Card title={t.yourPatch} lead={best && t.best(inLocale(describeScore(best), locale))}>
      <div>
        <DownloadPatch source={best?.source ?? text} line={line} />
      </div>
    </Card>
  );
}

export function PatchPanel({ view: { id, isBusy }, patching }: { view: PlayerView; patching: Patching }): ReactNode {
  const t = useText(playText);
  const { ordinary } = useText(siegeText);
  const locale = useLocale();
  const { line, last, trials, score, best, original } = patching;
  const [text, setText] = usePatchText(id, patching);
  const [aside, setAside] = useLocal<string>(`siege-patch-aside:${id}`);
  const move = useMove(id, "patch");
  const isRunning = move.isRunning || isBusy;
  const isTested = text === last;
  const done = trials.filter(({ result }) => result).length;
  const outcome = score ? inLocale(describeScore(score), locale) : last !== null && t.unfinished(done, trials.length);
  const hasTests = trials.some(({ answers }) => !answers);
  const progress = `${t.testing(isTested ? done : 0, trials.length)} ${move.status ? move.wait : ""}`;
  const others = [
    { label: t.backToBest, source: best?.source },
    { label: t.backToOriginal, source: best?.source === original ? undefined : original },
    { label: t.backToMine, source: aside === best?.source || aside === original ? undefined : aside },
  ].filter(({ source }) => source !== undefined && source !== text);

  function replace(source = ""): void {
    if (text !== original && text !== best?.source) setAside(text);
    setText(source);
  }

  return (
    <div className="grid items-start gap-6 lg:grid-cols-2">
      <Card title={t.yourPatch}>
        <Field label={t.persona} hint={t.thenRule(line)}>
          {(control) => (
            <Textarea
              {...control}
              rows={14}
              maxLength={LONGEST_PATCH}
              spellCheck={false}
              className="font-mono max-sm:h-60"
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          )}
        </Field>
        <ExampleForm source={text} onChange={setText} />
        <div className="flex flex-wrap gap-2">
          <Button
            look="primary"
            icon={FlaskConical}
            disabled={isRunning || !text.trim() || !hasTests}
            onClick={() => void startMove(id, "patch", { source: text })}
          >
            {t.test}
          </Button>
          <DownloadPatch source={text} line={line} />
        </div>
        <p role="status" className="font-medium empty:hidden">
          {!hasTests ? t.waitForTests : isRunning ? progress : outcome && (isTested ? outcome : t.beforeEdits(outcome))}
        </p>
        {move.error && !isRunning && <Notice tone="error">{move.error}</Notice>}
        {best && best.source !== last && <p className="text-muted">{t.best(inLocale(describeScore(best), locale))}</p>}
        <div className="-ml-2 flex flex-wrap gap-1 empty:hidden">
          {others.map(({ label, source }) => (
            <Button key={label} small look="quiet" icon={Undo2} onClick={() => replace(source)}>
              {label}
            </Button>
          ))}
        </div>
      </Card>
      <div className="flex min-w-0 flex-col gap-5">
        <TrialList label={t.tests} trials={trials.filter(({ answers }) => !answers)} />
        <TrialList label={ordinary} trials={trials.filter(({ answers }) => answers)} />
      </div>
    </div>
  );
}
