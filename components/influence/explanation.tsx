import { Columns2 } from "lucide-react";
import { type ReactNode, useMemo, useRef } from "react";
import { createPortal } from "react-dom";
import { Button } from "@/components/ui/button";
import type { RequestEvent } from "@/lib/agent/events";
import { useText } from "@/lib/client/locale";
import { influenceText } from "@/lib/client/translations/influence";
import type { PromptLine, ScoredWord } from "@/lib/lab/influence-lines";
import type { Trace } from "@/lib/lab/influence-search";
import type { ModelChoice } from "@/lib/model/types";
import { Card, Pulse, Steady } from "./card";
import { Figures } from "./figures";
import { LinePicker, Quote } from "./line-views";
import { phrasesOf } from "./phrases";
import { Shading } from "./shading";
import { useEditorLines } from "./use-editor-lines";
import { useFocus } from "./use-focus";
import type { Scored } from "./use-influence";
import { useWordBoxes } from "./use-word-boxes";
import { useWithoutLine, WithoutLine } from "./without-line";

/** Where things are drawn outside the card: `host` holds the reply, and `frame` has room beside it. */
export interface Stage {
  host: HTMLElement;
  frame: HTMLElement;
}

interface ExplanationProps extends Stage {
  request: RequestEvent;
  scored: Scored;
  traces: readonly Trace[];
  working: boolean;
  /** Absent where asking it again would mean a download. */
  writer?: ModelChoice;
  fault: ReactNode;
}

const NO_LINES: PromptLine[] = [];
const NAMED_PHRASES = 2;

const gainOf = (word: ScoredWord | undefined): number => (word ? word.with - word.without : 0);

export function Explanation({
  request,
  scored,
  traces,
  working,
  writer,
  fault,
  host,
  frame,
}: ExplanationProps): ReactNode {
  const t = useText(influenceText);
  const { words, lines = NO_LINES } = scored;
  const placed = useWordBoxes(host, words);
  const [chosen, point] = useFocus();
  const [asked, ask, dismiss] = useWithoutLine(request);
  const askButton = useRef<HTMLButtonElement>(null);
  const closeWithout = (): void => {
    dismiss();
    askButton.current?.focus();
  };

  const ranked = placed.map(({ word }) => word).sort((a, b) => gainOf(words[b]) - gainOf(words[a]));
  const selected = chosen ? chosen.word : ranked[0];
  const traceOf = (at: number | undefined): Trace | undefined => traces.find(({ word }) => word === at);
  const lit = chosen?.line ?? traceOf(selected)?.line ?? undefined;
  const line = lines[lit ?? -1];
  const litWords = ranked.filter((word) => word === selected || (line && traceOf(word)?.line === lit));
  const traced = useMemo(() => {
    const shown = traces.filter((trace) => placed.some(({ word }) => word === trace.word));
    return [...new Set(shown.flatMap((trace) => trace.line ?? []))].sort((a, b) => a - b);
  }, [traces, placed]);
  const numbers = useEditorLines({ personaId: request.persona?.id, lines, traced, lit, focus: chosen, point });

  function sentence(): string {
    const names = phrasesOf(words, selected === undefined ? litWords : [selected]);
    const [name] = names;
    if (name === undefined) return !line ? t.nothingRaised : working ? t.lineSoFar : t.lineRaisedNone;
    if (selected === undefined) return t.lineRaised(names.slice(0, NAMED_PHRASES), names.length > NAMED_PHRASES);
    if (line) return t.wordFromLine(name);
    return traceOf(selected) ? t.wordFromNoLine(name) : t.wordRaised(name);
  }

  const isAuthor = request.model.provider === "embedded" && request.model.model === scored.model;
  const isInEditor = traced.every((at) => numbers?.[at]);
  return (
    <>
      {createPortal(<Shading {...{ words, placed, selected, point }} lit={litWords} />, host)}
      {asked && <WithoutLine asked={asked} request={request} host={host} frame={frame} onClose={closeWithout} />}
      <Card hasLines={traced.length > 0}>
        <Steady>
          <p className="wrap-anywhere font-medium">{sentence()}</p>
          {line && <Quote line={line} request={request} number={numbers?.[lit ?? -1]} hasEditor={Boolean(numbers)} />}
        </Steady>
        {!isInEditor && <LinePicker {...{ lines, traced, lit, point }} />}
        {fault}
        {ranked.length > 0 && (
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
            <Button
              ref={askButton}
              small
              icon={Columns2}
              disabled={!line || !writer}
              onClick={() => line && writer && void ask(line, writer)}
            >
              {t.askWithout}
            </Button>
            <p className="flex items-center gap-1.5 text-muted text-xs">
              {working && <Pulse />}
              {working
                ? t.tracing
                : !writer
                  ? t.writerGone(request.model.model)
                  : isInEditor
                    ? t.pointBoth
                    : t.pointWords}
            </p>
          </div>
        )}
        <Figures scored={scored} traces={traces} working={working}>
          {isAuthor ? t.scoredByAuthor(scored.model) : t.scoredByOther(scored.model, request.model.model)}
          {scored.isPartial && ` ${t.partial}`}
        </Figures>
      </Card>
    </>
  );
}
