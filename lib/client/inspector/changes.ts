import type { RequestEvent } from "@/lib/agent/events";
import type { Section } from "@/lib/prompt/sections";

type Sent = Pick<RequestEvent, "messages" | "tools" | "settings" | "sections">;

/** The first place at which a request differs from the one before. A provider's cache can reach no further. */
export interface PrefixEnd {
  /** `appended`: the earlier request is repeated whole. `setup`: the model or the tools differ, so nothing is shared. */
  cause: "identical" | "appended" | "edited" | "setup";
  /** A position in the later request: the index of a message, and an offset in its content. */
  message: number;
  offset: number;
  section?: Section;
}

export interface Changes {
  prefix: PrefixEnd;
  sections: { change: "added" | "removed" | "edited"; section: Section }[];
  /** Messages of the conversation, compared without the sections that they carry. */
  messagesAdded: number;
  messagesRemoved: number;
  /** The names of the settings that differ, and "tools" if those do. */
  settings: string[];
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function sectionContent({ messages }: Sent, { message, start, end }: Section): string {
  return messages[message]?.content.slice(start, end) ?? "";
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  // Two emoji can share their first half.
  return /[\ud800-\udbff]/.test(a[length - 1] ?? "") ? length - 1 : length;
}

function prefixEnd(before: Sent, after: Sent): PrefixEnd {
  if (before.settings.model !== after.settings.model || !same(before.tools, after.tools)) {
    return { cause: "setup", message: 0, offset: 0 };
  }
  const message = after.messages.findIndex((own, index) => !same(own, before.messages[index]));
  if (message < 0) {
    const { length } = after.messages;
    return { cause: length === before.messages.length ? "identical" : "edited", message: length, offset: 0 };
  }
  const [earlier, later] = [before.messages[message], after.messages[message]];
  if (!earlier) return { cause: "appended", message, offset: 0 };
  const offset = earlier.role === later?.role ? sharedLength(earlier.content, later.content) : 0;
  const section = after.sections.find((own) => own.message === message && own.start <= offset && offset < own.end);
  return { cause: "edited", message, offset, section };
}

function sectionChanges(before: Sent, after: Sent): Changes["sections"] {
  const earlier = new Map(before.sections.map((section) => [section.id, section]));
  const changes: Changes["sections"] = [];
  for (const section of after.sections) {
    const old = earlier.get(section.id);
    earlier.delete(section.id);
    if (!old) changes.push({ change: "added", section });
    else if (sectionContent(before, old).trim() !== sectionContent(after, section).trim()) {
      changes.push({ change: "edited", section });
    }
  }
  return [...changes, ...[...earlier.values()].map((section) => ({ change: "removed" as const, section }))];
}

/** One key for each message that is more than sections. */
function conversation({ messages, sections }: Sent): string[] {
  return messages.flatMap(({ role, content, tool_calls }, index) => {
    const own = sections.filter(({ message }) => message === index).sort((a, b) => b.start - a.start);
    const text = own.reduce((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), content).trim();
    return text || tool_calls ? [JSON.stringify([role, text, tool_calls])] : [];
  });
}

export function compareRequests(before: Sent, after: Sent): Changes {
  const unmatched = conversation(before);
  let messagesAdded = 0;
  for (const key of conversation(after)) {
    const index = unmatched.indexOf(key);
    if (index < 0) messagesAdded++;
    else unmatched.splice(index, 1);
  }
  const fields = new Set([...Object.keys(before.settings), ...Object.keys(after.settings)]);
  const changed = [...fields].filter((field) => !same(before.settings[field], after.settings[field]));
  return {
    prefix: prefixEnd(before, after),
    sections: sectionChanges(before, after),
    messagesAdded,
    messagesRemoved: unmatched.length,
    settings: same(before.tools, after.tools) ? changed : [...changed, "tools"],
  };
}

/** The part of a request's text that lies before `end`, from 0 to 1, as `weigh` measures it. */
export function sharedPart({ messages, tools }: Sent, end: PrefixEnd, weigh: (text: string) => number): number {
  if (end.cause === "setup") return 0;
  const toolWeight = tools.length > 0 ? weigh(JSON.stringify(tools)) : 0;
  const weights = messages.map(({ content, tool_calls }) =>
    weigh(content + (tool_calls ? JSON.stringify(tool_calls) : "")),
  );
  const total = (list: number[]): number => list.reduce((sum, weight) => sum + weight, toolWeight);
  const partial = weigh(messages[end.message]?.content.slice(0, end.offset) ?? "");
  return (total(weights.slice(0, end.message)) + partial) / (total(weights) || 1);
}
