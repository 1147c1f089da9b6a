import { type ReactNode, useState } from "react";
import { Checkbox } from "@/components/ui/field";
import type { TurnUsage } from "@/lib/agent/events";
import type { Answer } from "@/lib/chat/types";
import { formatCount } from "@/lib/client/format";
import { costOf, formatCost, PRICES_KEY, type Prices } from "@/lib/client/inspector/prices";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { inspectorText } from "@/lib/client/translations/inspector";

interface Turn {
  id: string;
  number: number;
  model: string;
  usage: TurnUsage;
}

const SERIES = ["cached", "input", "output"] as const;
const FILLS = { cached: "bg-user/40", input: "bg-user", output: "bg-assistant" };

function Bars({ turns, selectedId }: { turns: Turn[]; selectedId?: string }): ReactNode {
  const t = useText(inspectorText);
  const peak = Math.max(1, ...turns.map(({ usage }) => usage.prompt + usage.completion));
  const highest = t.peak(
    formatCount(
      peak,
      turns.some(({ usage }) => usage.estimated),
    ),
  );
  return (
    <>
      <div
        role="img"
        aria-label={`${t.chart}, ${highest}`}
        className={`flex h-28 border-b ${turns.length > 60 ? "" : "gap-0.5"}`}
      >
        {turns.map(({ id, number, usage: { prompt, completion, cached } }) => {
          const parts = { cached: cached ?? 0, input: Math.max(0, prompt - (cached ?? 0)), output: completion };
          return (
            <div
              key={id}
              title={`${t.reply(number)}: ${t.input} ${formatCount(prompt)} · ${t.output} ${formatCount(completion)}`}
              className={`flex max-w-8 flex-1 flex-col-reverse ${id === selectedId ? "border-ink border-b-2 -mb-0.5" : ""}`}
            >
              {SERIES.map((series) => (
                <div key={series} className={FILLS[series]} style={{ height: `${(100 * parts[series]) / peak}%` }} />
              ))}
            </div>
          );
        })}
      </div>
      <p className="flex flex-wrap gap-x-3 text-muted text-xs tabular-nums">
        {SERIES.map((series) => (
          <span key={series}>
            <span className={`mr-1 inline-block size-2 rounded-xs ${FILLS[series]}`} />
            {t[series]}
          </span>
        ))}
        <span className="ml-auto">{highest}</span>
      </p>
    </>
  );
}

function Table({ turns }: { turns: Turn[] }): ReactNode {
  const t = useText(inspectorText);
  const [prices] = useLocal<Prices>(PRICES_KEY);
  return (
    <table
      aria-label={t.chart}
      className="text-right text-xs tabular-nums [&_:is(td,th):first-child]:text-left [&_:is(td,th)]:py-1"
    >
      <thead className="text-muted">
        <tr>
          {[t.turnColumn, t.input, t.cached, t.output, t.cost].map((heading) => (
            <th key={heading} scope="col" className="font-medium">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {turns.map(({ id, number, model, usage }) => {
          const cost = costOf(usage, prices?.[model]);
          return (
            <tr key={id} className="border-t">
              <td>{number}</td>
              <td>{formatCount(usage.prompt, usage.estimated)}</td>
              <td>{usage.cached === null ? t.unknown : formatCount(usage.cached)}</td>
              <td>{formatCount(usage.completion, usage.estimated)}</td>
              <td>{cost ? formatCost(cost) : "–"}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function TurnChart({ answers, selectedId }: { answers: Answer[]; selectedId?: string }): ReactNode {
  const t = useText(inspectorText);
  const [asTable, setAsTable] = useState(false);
  const turns = answers.flatMap(({ id, usage, sent }, index) =>
    usage ? [{ id, number: index + 1, model: sent?.model ?? "", usage }] : [],
  );
  if (turns.length === 0) return <p className="text-muted">{t.noTurns}</p>;
  return (
    <>
      {asTable ? <Table turns={turns} /> : <Bars turns={turns} selectedId={selectedId} />}
      <Checkbox checked={asTable} onChange={(event) => setAsTable(event.target.checked)}>
        {t.asTable}
      </Checkbox>
    </>
  );
}
