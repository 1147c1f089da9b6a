import type { MemberEvent, ToolEvent, ToolStatus } from "@/lib/agent/events";
import type { ToolCall } from "@/lib/prompt/messages";

export interface Member extends Pick<MemberEvent, "state" | "error"> {
  name: string;
  text: string;
  used: NonNullable<MemberEvent["used"]>[];
}

export interface CallRecord {
  call: ToolCall;
  result?: { status: ToolStatus; content: string };
  /** Set while it waits for the user. */
  approval?: string;
  /** The file that running it would overwrite. */
  overwrites?: string;
  /** The user's answer, where they were asked. */
  approved?: boolean;
  members?: Member[];
}

/** A model call that ended in tool calls. A reply is its steps, and then its own text. */
export interface Step {
  content: string;
  reasoning?: string;
  calls: CallRecord[];
  /** The user's message started it, so the model never made this call. */
  byCode?: boolean;
}

/** The last step, while one of its calls has no result. */
export function openStep(steps: readonly Step[] = []): Step | undefined {
  const last = steps.at(-1);
  return last?.calls.some(({ result }) => !result) ? last : undefined;
}

function withMember(
  members: readonly Member[],
  { member: name, state, text = "", used, error }: MemberEvent,
): Member[] {
  const known = members.find((member) => member.name === name);
  const next = {
    name,
    state,
    error,
    text: (known?.text ?? "") + text,
    used: [...(known?.used ?? []), ...(used ? [used] : [])],
  };
  return known ? members.map((member) => (member === known ? next : member)) : [...members, next];
}

/** Only the last step's calls can change; a provider may use the same ids again in each step. */
export function updateCall(steps: readonly Step[], event: Exclude<ToolEvent, { type: "tool_call" }>): Step[] {
  const change = (record: CallRecord): CallRecord => {
    if (record.call.id !== event.id) return record;
    if (event.type === "approval") return { ...record, approval: event.approval, overwrites: event.overwrites };
    if (event.type === "member") return { ...record, members: withMember(record.members ?? [], event) };
    return { ...record, approval: undefined, result: { status: event.status, content: event.content } };
  };
  return steps.map((step, index) => (index === steps.length - 1 ? { ...step, calls: step.calls.map(change) } : step));
}
