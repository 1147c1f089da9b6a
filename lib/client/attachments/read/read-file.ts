import { estimateTokens } from "@/lib/prompt/tokens";
import { decodeText } from "@/lib/text/decode";
import { MAX_CHARACTERS, MAX_FILE_BYTES } from "./limits";
import type { Reading } from "./messages";
import { damaged, empty, tooManyBytes, tooMuchText, unreadable } from "./refusals";

export async function readFile(file: File): Promise<Reading> {
  const { name } = file;
  if (file.size > MAX_FILE_BYTES) throw tooManyBytes(file);
  const buffer = await file.arrayBuffer().catch(() => Promise.reject(unreadable(name)));
  const text = decodeText(new Uint8Array(buffer));
  if (text === null) throw damaged(name);
  if (!text.trim()) throw empty(name);
  if (text.length > MAX_CHARACTERS) throw tooMuchText(name);
  return { attachment: { kind: "text", name, text }, tokens: estimateTokens(text) };
}
