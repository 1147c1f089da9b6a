import type { CSSProperties, KeyboardEvent, ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { influenceText } from "@/lib/client/translations/influence";
import type { ScoredWord } from "@/lib/lab/influence-lines";
import type { Point } from "./editor-link";
import { type Focus, pointsAt } from "./use-focus";
import type { Box, PlacedWord } from "./use-word-boxes";

const DARKEST_GAIN = Math.log(200);
const PADDING = 1.5;

// Underlined when shaded and framed when lit, so that neither rests on colour. A finger gets more room than is drawn.
const MARK =
  "absolute scroll-my-48 rounded-[4px] border-system/55 border-b-[1.5px] bg-system/(--shade) mix-blend-multiply ring-system transition-[opacity,box-shadow] duration-200 before:absolute before:-inset-y-0.5 before:inset-x-0 pointer-coarse:before:-inset-1 data-lit:border-transparent data-lit:ring-[1.5px] motion-safe:starting:opacity-0 dark:mix-blend-screen";

function styleOf({ left, top, width, height }: Box, word: ScoredWord): CSSProperties {
  const strength = Math.min(1, (word.with - word.without) / DARKEST_GAIN);
  const shade = { "--shade": `${Math.round(6 + 22 * strength)}%` };
  return { left: left - PADDING, top: top - 1, width: width + 2 * PADDING, height: height + 2, ...shade };
}

function moveByKey(event: KeyboardEvent<HTMLElement>): void {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  buttons[next]?.focus();
}

interface ShadingProps {
  words: readonly ScoredWord[];
  placed: readonly PlacedWord[];
  selected?: number;
  lit: readonly number[];
  point: Point<Focus>;
}

/** A layer of buttons over the formatted reply, one on each raised word. */
export function Shading({ words, placed, selected, lit, point }: ShadingProps): ReactNode {
  const t = useText(influenceText);
  const entry = placed.find(({ word }) => word === (selected ?? lit[0])) ?? placed[0];
  if (!entry) return null;
  return (
    <div role="toolbar" aria-label={t.shaded} onKeyDown={moveByKey} className="absolute top-0 left-0">
      {placed.flatMap(({ word: at, boxes }) =>
        boxes.map((box, row) => {
          const word = words[at];
          if (!word) return null;
          const shared = {
            style: styleOf(box, word),
            className: MARK,
            "data-lit": lit.includes(at) || undefined,
            ...pointsAt({ word: at }, point),
          };
          if (row > 0) return <span key={`${at}+${row}`} aria-hidden {...shared} />;
          return (
            <button
              key={at}
              type="button"
              aria-label={word.text.trim()}
              aria-pressed={at === selected}
              tabIndex={at === entry.word ? 0 : -1}
              {...shared}
            />
          );
        }),
      )}
    </div>
  );
}
