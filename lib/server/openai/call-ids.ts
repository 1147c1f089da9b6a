import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { opaqueJson } from "@/lib/agent/input";
import type { ChatMessage, ToolCall } from "@/lib/prompt/messages";

// Some models want a call's `extra_content` back, and a call's id is the one thing that every client returns. So it
// travels there. It is sealed, since it can hold the model's reasoning, which a key's holder may not read.

const MARK = "__ss1_";
const CIPHER = "aes-256-gcm";
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

const keyFrom = (secret: string): Buffer => createHash("sha256").update(`call ids ${secret}`).digest();

export function packCall({ extra_content, ...call }: ToolCall, secret: string): ToolCall {
  if (extra_content === undefined) return call;
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keyFrom(secret), nonce);
  const sealed = Buffer.concat([cipher.update(JSON.stringify(extra_content)), cipher.final()]);
  return { ...call, id: call.id + MARK + Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString("base64url") };
}

/** Undefined for what another key sealed, or what was changed on the way. */
function unseal(text: string, secret: string): unknown {
  const bytes = Buffer.from(text, "base64url");
  try {
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv(CIPHER, keyFrom(secret), nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const opened = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return opaqueJson.parse(JSON.parse(opened.toString()));
  } catch {
    return undefined;
  }
}

function unpackCall(call: ToolCall, secret: string): ToolCall {
  const at = call.id.indexOf(MARK);
  if (at < 0) return call;
  return { ...call, id: call.id.slice(0, at), extra_content: unseal(call.id.slice(at + MARK.length), secret) };
}

export function unpackCalls(messages: readonly ChatMessage[], secret: string): ChatMessage[] {
  return messages.map((message) => {
    const { tool_calls, tool_call_id } = message;
    if (tool_calls) return { ...message, tool_calls: tool_calls.map((call) => unpackCall(call, secret)) };
    return tool_call_id ? { ...message, tool_call_id: tool_call_id.split(MARK, 1)[0] } : message;
  });
}
