import type { ReactNode } from "react";
import type { RequestEvent } from "@/lib/agent/events";
import { useText } from "@/lib/client/locale";
import { influenceText } from "@/lib/client/translations/influence";
import { sectionText, sectionTitle } from "@/lib/client/translations/sections";
import type { PromptLine } from "@/lib/lab/influence-lines";
import type { Point } from "./editor-link";
import { isInBody } from "./find-lines";
import type { Focus } from "./use-focus";

/** Without the mark of a list, which means nothing for one line alone. */
export const wordingOf = ({ text }: PromptLine): string => text.replace(/^\s*[-*+]\s+/, "").trim();

interface QuoteProps {
  line: PromptLine;
  request: RequestEvent;
  /** Its place in the editor. */
  number?: number;
  hasEditor: boolean;
}

export function Quote({ line, request: { sections, persona }, number, hasEditor }: QuoteProps): ReactNode {
  const t = useText(influenceText);
  const names = useText(sectionText);
  const section = sections.find(({ id }) => id === line.section) ?? { id: line.section, title: "" };
  const isOwn = isInBody(line) || line.section === "greeting" || line.section === "examples";
  const title = sectionTitle(section, names);
  const origin = [
    ...(isOwn ? [persona?.name, (section.title || !isInBody(line)) && title] : [t.addOn(title)]),
    hasEditor && !number && isInBody(line) && t.changed,
  ];
  return (
    <figure className="border-system border-s-3 ps-3">
      <blockquote dir="auto" className="wrap-anywhere line-clamp-5 whitespace-pre-wrap leading-relaxed">
        {wordingOf(line)}
      </blockquote>
      <figcaption className="mt-0.5 text-muted text-xs">{origin.filter(Boolean).join(" · ")}</figcaption>
    </figure>
  );
}

interface PickerProps {
  lines: readonly PromptLine[];
  traced: readonly number[];
  lit?: number;
  point: Point<Focus>;
}

/** Stands in for the editor, where that does not show these lines. */
export function LinePicker({ lines, traced, lit, point }: PickerProps): ReactNode {
  const t = useText(influenceText);
  return (
    <ul aria-label={t.lines} className="-m-1 flex gap-1.5 overflow-x-auto p-1 @md:flex-wrap">
      {lines.map(
        (line, at) =>
          traced.includes(at) && (
            <li key={`${line.message} ${line.start}`} className="flex">
              <button
                type="button"
                dir="auto"
                aria-pressed={at === lit}
                onClick={() => point({ line: at }, true)}
                className="h-7 max-w-40 truncate rounded-full border px-2.5 text-muted text-xs ring-system hover:text-ink aria-pressed:border-system aria-pressed:bg-system/10 aria-pressed:text-ink aria-pressed:ring-[0.5px]"
              >
                {wordingOf(line)}
              </button>
            </li>
          ),
      )}
    </ul>
  );
}
