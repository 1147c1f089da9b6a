import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from "react";
import { useText } from "@/lib/client/locale";
import { influenceText } from "@/lib/client/translations/influence";
import type { ScoredWord } from "@/lib/lab/influence-lines";
import type { Point } from "./editor-link";
import type { Focus } from "./use-focus";
import type { Box, PlacedWord } from "./use-word-boxes";

const DARKEST_GAIN = Math.log(200);
const PADDING = 1.5;

// A shaded word has a dotted line, a lit one a solid line and the selected one a frame, so that none rests on colour.
const MARK = [
  "absolute scroll-mt-8 scroll-mb-72 rounded-[3px] bg-system/(--shade) mix-blend-multiply dark:mix-blend-screen",
  "border-system/70 border-b border-dotted data-lit:border-system/(--line) data-lit:border-b-2 data-lit:border-solid",
  "inset-ring-system aria-pressed:inset-ring aria-pressed:border-system forced-colors:bg-transparent",
  "transition-opacity duration-200 not-data-lit:group-has-data-lit/shading:opacity-65 motion-safe:starting:opacity-0",
  // A finger gets more room than is drawn.
  "before:absolute before:-inset-y-0.5 before:inset-x-0 pointer-coarse:before:-inset-1",
].join(" ");

function styleOf({ left, top, width, height }: Box, word: ScoredWord): CSSProperties {
  const strength = Math.min(1, (word.with - word.without) / DARKEST_GAIN);
  const shade = { "--shade": `${Math.round(8 + 20 * strength)}%`, "--line": `${Math.round(50 + 50 * strength)}%` };
  // Chinese has no space between words to take the padding from.
  const padding = /\p{sc=Han}/u.test(word.text) ? 0 : PADDING;
  return { left: left - padding, top: top - 1, width: width + 2 * padding, height: height + 3, ...shade };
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
  const drawn = placed.filter(({ boxes }) => boxes.length > 0);
  const entry = drawn.find(({ word }) => word === (selected ?? lit[0])) ?? drawn[0];
  const layer = useRef<HTMLDivElement>(null);
  // A line was picked, and its strongest word may lie far up a long reply.
  const picked = selected === undefined ? lit[0] : undefined;
  useEffect(() => {
    if (picked !== undefined) layer.current?.querySelector("[tabindex='0']")?.scrollIntoView({ block: "nearest" });
  }, [picked]);
  if (!entry) return null;
  return (
    <div
      ref={layer}
      role="toolbar"
      data-not-pictured
      aria-label={t.shaded}
      onKeyDown={moveByKey}
      className="group/shading pointer-events-none absolute inset-0 *:pointer-events-auto"
    >
      {drawn.flatMap(({ word: at, boxes }) =>
        boxes.map((box, row) => {
          const word = words[at];
          if (!word) return null;
          const shared = {
            style: styleOf(box, word),
            className: MARK,
            "data-lit": lit.includes(at) || undefined,
            onPointerMove: ({ pointerType }: PointerEvent) => pointerType !== "touch" && point({ word: at }),
            onPointerLeave: () => point(null),
            onFocus: () => point({ word: at }, true),
            onClick: () => point({ word: at }, true),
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
