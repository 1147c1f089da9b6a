import type { ReactNode } from "react";
import type { RequestEvent } from "@/lib/agent/events";
import type { Changes } from "@/lib/client/inspector/changes";
import { useText } from "@/lib/client/locale";
import { inspectorText } from "@/lib/client/translations/inspector";
import { Verbatim } from "./fold";
import { useSectionName } from "./section-list";

const EXCERPT_LENGTH = 70;

function Excerpt({ text, offset }: { text: string; offset: number }): ReactNode {
  const t = useText(inspectorText);
  const [before, after] = [Array.from(text.slice(0, offset)), Array.from(text.slice(offset))];
  return (
    <Verbatim>
      <span className="text-muted">
        {before.length > EXCERPT_LENGTH && "…"}
        {before.slice(-EXCERPT_LENGTH).join("")}
      </span>
      <mark className="mx-1 whitespace-nowrap rounded bg-accent px-1 font-sans text-on-accent">{t.prefixEnds}</mark>
      {after.slice(0, EXCERPT_LENGTH).join("")}
      {after.length > EXCERPT_LENGTH && "…"}
    </Verbatim>
  );
}

export function ChangeList({ request, changes }: { request: RequestEvent; changes: Changes }): ReactNode {
  const t = useText(inspectorText);
  const nameOf = useSectionName();
  const { cause, section, message, offset } = changes.prefix;
  const place = section ? t.endsInSection(nameOf(section)) : t.endsInMessage(message + 1);
  const messages = (count: number): string[] => (count ? [t.messageCount(count)] : []);
  const others = {
    added: messages(changes.messagesAdded),
    edited: changes.settings,
    removed: messages(changes.messagesRemoved),
  };
  const lines = (["added", "edited", "removed"] as const).flatMap((kind) => {
    const names = changes.sections.filter(({ change }) => change === kind).map((entry) => nameOf(entry.section));
    const all = [...new Set(names), ...others[kind]];
    return all.length ? [t[kind](all.join(" · "))] : [];
  });
  return (
    <>
      <p>{cause === "edited" ? place : t[cause]}</p>
      {cause === "edited" && <Excerpt text={request.messages[message]?.content ?? ""} offset={offset} />}
      {lines.length > 0 && (
        <ul className="wrap-anywhere list-disc pl-4 text-muted leading-relaxed">
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
    </>
  );
}
