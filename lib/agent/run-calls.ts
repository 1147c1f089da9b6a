import { messageOf } from "@/lib/errors";
import type { ChatMessage, ToolCall } from "@/lib/prompt/messages";
import { type CallScope, toolContext } from "./delegate";
import type { ToolStatus } from "./events";
import { stopIfChanged } from "./frozen";
import { permissionFor } from "./toolbox";
import type { Tool } from "./tools/tool";

const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_RESULT_CHARACTERS = 20_000;
const MAX_AT_ONCE = 4;
const MAX_CALLS_IN_A_REPLY = 32;

interface ToolResult {
  status: ToolStatus;
  content: string;
}

/** A call whose tool exists and whose arguments are valid. */
interface Valid {
  tool: Tool;
  args: unknown;
}

export interface Batch extends CallScope {
  tools: readonly Tool[];
  calls: readonly ToolCall[];
  /** The user's answer about the first of the calls, and about no other. */
  approved?: boolean;
  contextTokens: number | null;
}

function validate({ function: { name, arguments: json } }: ToolCall, tools: readonly Tool[]): Valid | ToolResult {
  const tool = tools.find((offered) => offered.name === name);
  if (!tool) {
    const names = tools.map((offered) => offered.name).join(", ") || "none";
    return { status: "denied", content: `Denied: you have no tool "${name}". Your tools: ${names}.` };
  }
  try {
    return { tool, args: tool.parse(JSON.parse(json.trim() || "{}")) };
  } catch (error) {
    return { status: "error", content: `Error: the arguments are not valid. ${messageOf(error)}` };
  }
}

async function execute(scope: CallScope, id: string, { tool, args }: Valid): Promise<ToolResult> {
  scope.signal.throwIfAborted();
  const limit = tool.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const ended = new AbortController();
  const timer = setTimeout(() => ended.abort(new Error(`it took over ${limit / 1000} s and was stopped`)), limit);
  const signal = AbortSignal.any([scope.signal, ended.signal]);
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  try {
    const running = (async () => tool.run(args, toolContext({ ...scope, signal }, id)))();
    return { status: "ok", content: (await Promise.race([running, aborted])) || "(no output)" };
  } catch (error) {
    scope.signal.throwIfAborted();
    stopIfChanged(error);
    return { status: "error", content: `Error: ${messageOf(error)}` };
  } finally {
    clearTimeout(timer);
    // Ends whatever the tool left running.
    ended.abort();
  }
}

/** Keeps the start and the end, where an error usually stands. */
function shorten(text: string, contextTokens: number | null): string {
  // Half a character for each token of context leaves room for the rest, even in Chinese.
  const limit = Math.min(MAX_RESULT_CHARACTERS, Math.floor((contextTokens ?? Number.POSITIVE_INFINITY) / 2));
  if (text.length <= limit) return text;
  const tail = Math.floor(limit / 5);
  const marker = `\n[… ${text.length - limit} characters were cut here. Ask for a smaller part to see them. …]\n`;
  return (text.slice(0, limit - tail) + marker + text.slice(-tail)).toWellFormed();
}

/** Null means that the user must be asked first. */
function decide(
  { context }: Batch,
  checked: Valid | ToolResult,
  approved: boolean | undefined,
): Valid | ToolResult | null {
  if (approved === false)
    return { status: "refused", content: "The user refused this call. Do not try it another way." };
  if ("status" in checked) return checked;
  try {
    const permission = permissionFor(context, checked.tool, checked.args);
    if (permission === "allow" || (permission === "ask" && approved)) return checked;
    if (permission === "ask" && context.input.approvals && context.input.actor.role === "owner") return null;
    return { status: "denied", content: "Denied: this call needs the user's approval, and nobody can be asked here." };
  } catch (error) {
    return { status: "error", content: `Error: ${messageOf(error)}` };
  }
}

/** The file that a waiting call would overwrite, if any. */
export function overwrittenBy(
  call: ToolCall,
  { tools, context }: Pick<Batch, "tools" | "context">,
): string | undefined {
  const checked = validate(call, tools);
  try {
    return "tool" in checked ? checked.tool.overwrites?.(checked.args, context) : undefined;
  } catch {
    // Then the call itself fails, and tells the model why.
    return undefined;
  }
}

/** Runs a call that has been decided on, or reports why it is not run. */
export async function runApproved(
  scope: CallScope & Pick<Batch, "contextTokens">,
  { id, function: { name } }: ToolCall,
  decision: Valid | ToolResult,
): Promise<ChatMessage> {
  const result = "status" in decision ? decision : await execute(scope, id, decision);
  const content = shorten(result.content, scope.contextTokens);
  scope.emit({ type: "tool_result", id, name, status: result.status, content });
  return { role: "tool", tool_call_id: id, content };
}

/** Runs calls in their order, up to the first that needs approval. Gives the results of those before it. */
export async function runCalls(batch: Batch): Promise<ChatMessage[]> {
  const results: Promise<ChatMessage>[] = [];
  // After an approval, the reply's earlier calls are there as their results.
  const { messages } = batch.context.input;
  const earlier = messages.length - 1 - messages.findLastIndex(({ role }) => role !== "tool");
  for (const [index, call] of batch.calls.entries()) {
    const tooMany: ToolResult = {
      status: "error",
      content: `Error: make at most ${MAX_CALLS_IN_A_REPLY} calls at a time.`,
    };
    const checked = earlier + index < MAX_CALLS_IN_A_REPLY ? validate(call, batch.tools) : tooMany;
    const alone = "tool" in checked && !checked.tool.concurrent;
    // Decided only once the calls before it are over, since one of them may have made the file that it would overwrite.
    await Promise.all(alone ? results : results.slice(0, 1 - MAX_AT_ONCE));
    const decision = decide(batch, checked, index === 0 ? batch.approved : undefined);
    if (!decision) break;

    const result = runApproved(batch, call, decision);
    // A Stop rejects every running call at once, and only one rejection is awaited.
    result.catch(() => undefined);
    results.push(result);
    if (alone) await result;
  }
  return Promise.all(results);
}
