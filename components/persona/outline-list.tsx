import type { ReactNode } from "react";
import type { RequestEvent } from "@/lib/agent/events";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { editorText } from "@/lib/client/translations/editor";
import { sectionText } from "@/lib/client/translations/sections";
import type { OutlineEntry } from "@/lib/persona/outline";
import { estimateTokens } from "@/lib/prompt/tokens";
import { Switch } from "./switch";

const INDENTS = ["", "pl-3", "pl-6", "pl-9"];

interface OutlineProps {
  entries: readonly OutlineEntry[];
  measures?: RequestEvent;
  onJump(line: number): void;
  onSwitch(entry: OutlineEntry, on: boolean): void;
  /** Drawn at the end of each row. */
  renderResult?(entry: OutlineEntry): ReactNode;
}

export function OutlineList({ entries, measures, onJump, onSwitch, renderResult }: OutlineProps): ReactNode {
  const t = useText(editorText);
  const common = useText(commonText);
  const { opening } = useText(sectionText);
  const counted = new Map(measures?.sections.map(({ id, tokens }) => [id, tokens]));
  const top = entries.reduce((least, { level }) => Math.min(least, level || least), 6);
  return (
    <>
      <ul>
        {entries.map((entry) => {
          const title = entry.title || opening;
          const tokens = entry.on ? counted.get(entry.id) : undefined;
          const count = formatCount(
            tokens ?? estimateTokens(entry.text),
            tokens === undefined || !measures?.tokens.exact,
          );
          return (
            <li key={entry.id} className="flex items-center gap-2">
              <Switch on={entry.on} label={t.send(title)} onChange={(on) => onSwitch(entry, on)} />
              <button
                type="button"
                title={t.goToLine(entry.line)}
                onClick={() => onJump(entry.line)}
                className={`h-7 min-w-0 flex-1 truncate rounded text-left hover:underline ${INDENTS[Math.min(3, Math.max(0, entry.level - top))]} ${entry.on ? "" : "text-muted line-through"}`}
              >
                {title}
              </button>
              <span className="shrink-0 text-muted text-xs tabular-nums">{common.tokens(count)}</span>
              {renderResult?.(entry)}
            </li>
          );
        })}
      </ul>
      <p className="pt-1 text-muted text-xs">{entries.some(({ title }) => title) ? t.outlineNote : t.noHeadings}</p>
    </>
  );
}
