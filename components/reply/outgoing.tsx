import type { ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { sendingText } from "@/lib/client/translations/sending";
import { SENDING_TOOLS } from "@/lib/persona/sending-tools";

export interface Outgoing {
  tool: (typeof SENDING_TOOLS)[number];
  to: string[];
  subject?: string;
  text: string;
}

/** Undefined for another tool, and for arguments of which this view would leave something out. */
export function outgoingIn({ name, arguments: json }: { name: string; arguments: string }): Outgoing | undefined {
  const tool = SENDING_TOOLS.find((known) => known === name);
  try {
    const { to, subject, text, ...rest } = tool ? JSON.parse(json) : {};
    const isText = [to, subject ?? "", text].flat().every((value) => typeof value === "string");
    const isWhole = isText && !Array.isArray(text) && !Array.isArray(subject) && Object.keys(rest).length === 0;
    return tool && isWhole ? { tool, to: [to].flat(), subject, text } : undefined;
  } catch {
    return undefined;
  }
}

/** Who gets what, as rows of a description list. `show` spells out hidden characters. */
export function OutgoingRows({ outgoing, show }: { outgoing: Outgoing; show(text: string): string }): ReactNode {
  const t = useText(sendingText);
  const rows = [
    [t.to, outgoing.to.map(show).join("\n"), "font-semibold"],
    [t.subject, outgoing.subject && show(outgoing.subject), "font-semibold"],
    [t.text, show(outgoing.text), ""],
  ];
  return rows.map(
    ([label, value, weight]) =>
      value && (
        <div key={label}>
          <dt className="font-medium text-muted">{label}</dt>
          <dd className={`wrap-anywhere whitespace-pre-wrap leading-relaxed ${weight}`}>{value}</dd>
        </div>
      ),
  );
}
