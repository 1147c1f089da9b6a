import { type CSSProperties, type KeyboardEvent, type ReactNode, useState } from "react";
import { DataTable } from "@/components/ui/data-table";
import { useText } from "@/lib/client/locale";
import { influenceText } from "@/lib/client/translations/influence";
import type { Influence } from "./use-influence";

/** Below this, about 1.3 times, a change is within the model's rounding. */
const NOTICEABLE = 0.25;
const DARKEST_GAIN = Math.log(100);

function shade(gain: number): CSSProperties {
  if (gain <= -NOTICEABLE) return { textDecoration: "underline dotted var(--muted)", textUnderlineOffset: "0.25em" };
  const strength = gain < NOTICEABLE ? 0 : Math.sqrt(Math.min(1, gain / DARKEST_GAIN));
  return { background: `color-mix(in srgb, var(--system) ${Math.round(46 * strength)}%, transparent)` };
}

const brief = (value: number): string =>
  value.toLocaleString("en-US", { maximumSignificantDigits: 2, notation: "compact" });
const percent = (logProbability: number): string =>
  logProbability < Math.log(1e-6) ? "<0.0001%" : `${brief(100 * Math.exp(logProbability))}%`;

interface ShadedReplyProps extends Pick<Influence, "gains"> {
  scored: NonNullable<Influence["scored"]>;
  titleOf(section: string): string;
}

export function ShadedReply({
  scored: { words, sections, model, templateSystem, isPartial },
  gains,
  titleOf,
}: ShadedReplyProps): ReactNode {
  const t = useText(influenceText);
  const overall = words.map((word) => word.with - word.without);
  const [selected, setSelected] = useState(overall.indexOf(Math.max(...overall)));
  const [section, setSection] = useState<string>();
  const shown = (section && gains[section]) || overall;

  function raisedBy(at: number): string {
    if (sections.some((id) => !gains[id])) return t.pending;
    const [top] = sections.toSorted((a, b) => (gains[b]?.[at] ?? 0) - (gains[a]?.[at] ?? 0));
    return top && (gains[top]?.[at] ?? 0) >= NOTICEABLE ? titleOf(top) : t.noSection;
  }
  const head = [t.word, t.with, t.without, t.change, t.raisedBy];
  const rows = words.map((word, at) => [
    word.text.trim() || "␣",
    percent(word.with),
    percent(word.without),
    t.more(brief(Math.exp(word.with - word.without))),
    raisedBy(at),
  ]);
  const move = (event: KeyboardEvent<HTMLElement>): void => {
    const next = { ArrowRight: selected + 1, ArrowLeft: selected - 1, Home: 0, End: words.length - 1 }[event.key];
    const button = next === undefined ? undefined : event.currentTarget.querySelectorAll("button")[next];
    if (button) event.preventDefault();
    button?.focus();
  };

  return (
    <>
      <p className="text-muted">{t.lead}</p>
      <div
        role="toolbar"
        aria-label={t.reply}
        onKeyDown={move}
        className="wrap-anywhere whitespace-pre-wrap text-lg leading-loose md:text-2xl md:leading-loose"
      >
        {words.map(({ text }, at) => (
          <span key={at}>
            {text.slice(0, text.length - text.trimStart().length)}
            <button
              type="button"
              tabIndex={at === selected ? 0 : -1}
              aria-pressed={at === selected}
              aria-label={text.trim() ? undefined : "␣"}
              style={shade(shown[at] ?? 0)}
              onFocus={() => setSelected(at)}
              onClick={() => setSelected(at)}
              className="rounded px-px leading-snug aria-pressed:outline-2 aria-pressed:outline-ink"
            >
              {text.trimStart()}
            </button>
          </span>
        ))}
      </div>
      <p className="flex flex-wrap gap-2 text-xs">
        {[-1, ...[2, 10, 100].map(Math.log)].map((gain) => (
          <span key={gain} style={shade(gain)} className="rounded px-1.5 py-0.5">
            {gain < 0 ? t.less : t.more(brief(Math.exp(gain)))}
          </span>
        ))}
      </p>
      <dl aria-live="polite" className="grid grid-cols-2 gap-3 rounded-xl bg-panel p-3 md:grid-cols-5">
        {head.map((label, column) => (
          <div key={label}>
            <dt className="text-muted text-xs">{label}</dt>
            <dd className="wrap-anywhere font-semibold text-base md:text-lg">{rows[selected]?.[column]}</dd>
          </div>
        ))}
      </dl>
      <fieldset className="flex flex-wrap gap-2">
        <legend className="mb-1.5 font-medium">{t.sections}</legend>
        {sections.map((id) => (
          <button
            key={id}
            type="button"
            disabled={!gains[id]}
            aria-pressed={id === section}
            onClick={() => setSection(id === section ? undefined : id)}
            className="rounded-lg border px-3 py-1.5 text-base hover:bg-hover disabled:opacity-45 aria-pressed:border-system aria-pressed:bg-system/15"
          >
            {titleOf(id)}
          </button>
        ))}
      </fieldset>
      <DataTable folded label={t.table} head={head} rows={rows} />
      <p className="text-muted text-xs leading-relaxed">
        {[t.scoredBy(model), isPartial && t.partial, t.firstTime, templateSystem && t.template(templateSystem)]
          .filter(Boolean)
          .join(" ")}
      </p>
    </>
  );
}
