import { ChevronRight, TriangleAlert, Users, Wrench } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import type { CallRecord } from "@/lib/chat/steps";
import { useText } from "@/lib/client/locale";
import { sendingText } from "@/lib/client/translations/sending";
import { toolText } from "@/lib/client/translations/tools";
import { MemberList } from "./member-list";
import { OutgoingRows, outgoingIn } from "./outgoing";

/** Characters that hide or reorder text are spelt out, so that what is approved is what is seen. */
export function visible(text: string): string {
  return text.replace(/[^\P{C}\n\t]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

export function argumentsOf(json: string): [name: string, value: string][] {
  try {
    const parsed: unknown = JSON.parse(json || "{}");
    if (typeof parsed !== "object" || !parsed) return [["", json]];
    return Object.entries(parsed).map(([name, value]) => [
      name,
      typeof value === "string" ? value : JSON.stringify(value, null, 2),
    ]);
  } catch {
    return [["", json]];
  }
}

function Labelled({ label, children }: { label: string; children: string }): ReactNode {
  return (
    <div>
      <dt className="font-medium text-muted">{label}</dt>
      <dd className="wrap-anywhere whitespace-pre-wrap font-mono leading-relaxed">{children}</dd>
    </div>
  );
}

interface CallCardProps {
  record: CallRecord;
  /** The turn is under way. */
  live: boolean;
  /** Absent where an approval can no longer be given. */
  onDecide?(approval: string, approve: boolean): void;
}

export function CallCard({ record, live, onDecide }: CallCardProps): ReactNode {
  const t = useText(toolText);
  const { call, result, approval, approved, overwrites, members } = record;
  const [unfolded, setUnfolded] = useState(false);
  const asking = approval !== undefined && onDecide !== undefined;
  const open = unfolded || asking;
  const entries = argumentsOf(call.function.arguments);
  const sending = useText(sendingText);
  const outgoing = outgoingIn(call.function);
  const gist = outgoing?.to.join(", ") ?? entries.find(([, value]) => !/^[[{]\n/.test(value))?.[1] ?? "";
  const wasInterrupted = approved && !result && !live;
  const unanswered = approved === false ? t.refused : live ? t.running : wasInterrupted ? t.interrupted : t.unfinished;
  const status = result ? t[result.status] : asking ? t.asks : unanswered;
  const tone = asking ? "font-medium text-warning" : result && result.status !== "ok" ? "text-danger" : "text-muted";
  const Icon = members ? Users : Wrench;
  const heading = useRef<HTMLButtonElement>(null);
  const decide = (approve: boolean): void => {
    // The two buttons go away, and would take the focus with them.
    heading.current?.focus({ preventScroll: true });
    if (asking) onDecide(approval, approve);
  };

  return (
    <div data-testid="call" className={`rounded-xl border text-[0.87em] ${asking ? "border-warning" : ""}`}>
      <button
        ref={heading}
        type="button"
        aria-expanded={open}
        onClick={() => setUnfolded(!unfolded)}
        className="flex w-full items-center gap-2 rounded-xl px-3 py-2 text-left"
      >
        <Icon aria-hidden className="size-[1.1em] shrink-0 text-tool" />
        <span className="max-w-[55%] shrink-0 truncate font-medium font-mono text-tool">{call.function.name}</span>
        <span className="min-w-0 flex-1 truncate text-muted">{!open && gist.slice(0, 200)}</span>
        <span className={`shrink-0 ${tone}`}>{status}</span>
        <ChevronRight aria-hidden className={`size-[1.1em] shrink-0 text-muted ${open ? "rotate-90" : ""}`} />
      </button>
      {open && (
        <dl className="flex flex-col gap-2 border-t px-3 py-2.5">
          {entries.length === 0 && <Labelled label={t.arguments}>{t.noArguments}</Labelled>}
          {outgoing ? (
            <OutgoingRows outgoing={outgoing} show={visible} />
          ) : (
            entries.map(([name, value]) => (
              <Labelled key={name} label={visible(name) || t.arguments}>
                {visible(value)}
              </Labelled>
            ))
          )}
          {result && <Labelled label={t.result}>{result.content}</Labelled>}
        </dl>
      )}
      {wasInterrupted && <p className="border-t px-3 py-2.5 text-muted">{t.mayHaveRun}</p>}
      {asking && overwrites && (
        <p className="wrap-anywhere flex gap-2 border-t px-3 py-2.5 font-medium">
          <TriangleAlert aria-hidden className="mt-[0.2em] size-[1.1em] shrink-0 text-warning" />
          {t.overwrites(visible(overwrites))}
        </p>
      )}
      {asking && (
        <div className="flex flex-wrap items-center gap-2 border-t px-3 py-2.5">
          <Button look="primary" onClick={() => decide(true)}>
            {t.approve}
          </Button>
          <Button onClick={() => decide(false)}>{t.refuse}</Button>
          <span role="status" className="text-muted">
            {outgoing ? sending[outgoing.tool] : t.approvalHint}
          </span>
        </div>
      )}
      {members && <MemberList members={members} live={live} />}
    </div>
  );
}
