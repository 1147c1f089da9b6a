// biome-ignore-all lint/suspicious/noArrayIndexKey: these lists are drawn once.
import type { ReactNode } from "react";
import { Markdown } from "@/components/markdown/markdown";
import { useText } from "@/lib/client/locale";
import { handoutText } from "@/lib/client/translations/handout";

export function Title({ above, text }: { above?: string; text: string }): ReactNode {
  return (
    <header className="handout-title">
      {above && <p className="handout-aside">{above}</p>}
      <h2>{text}</h2>
    </header>
  );
}

/** What a person typed, as they typed it. */
export function Typed({ text }: { text: string }): ReactNode {
  return <p className="handout-typed">{text}</p>;
}

export function Rows({ rows }: { rows: (readonly [name: string, value: ReactNode])[] }): ReactNode {
  return (
    <dl className="handout-rows">
      {rows.map(([name, value], at) => (
        <div key={at}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Card({ title, model, children }: { title: string; model: string; children: ReactNode }): ReactNode {
  return (
    <article className="handout-card">
      <header>
        <b>{title}</b> <span className="handout-aside">{model}</span>
      </header>
      {children}
    </article>
  );
}

export function Takeaways({ texts }: { texts: readonly string[] }): ReactNode {
  const t = useText(handoutText);
  if (texts.length === 0) return null;
  return (
    <div className="handout-takeaway">
      <h3 className="handout-label">{t.takeaway}</h3>
      {texts.map((text, at) => (
        <Markdown key={at} text={text} />
      ))}
    </div>
  );
}
