import type { ModelSummary } from "@/lib/model/types";
import type { RequestBody } from "@/lib/prompt/messages";

export const LANGUAGES = ["curl", "Python", "TypeScript"] as const;
export type Language = (typeof LANGUAGES)[number];

type Target = Pick<ModelSummary, "provider" | "baseUrl">;

/** Stands in for the embedded model's address, which is private. */
export const URL_VARIABLE = "OPENAI_BASE_URL";

/** Other servers get a neutral name, so that a pasted snippet does not send them an OpenAI key. */
export function keyVariable({ provider }: Target): string {
  return ["openai", "deepseek", "openrouter"].includes(provider) ? `${provider.toUpperCase()}_API_KEY` : "API_KEY";
}

function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The body goes through a quoted here-document, which expands nothing and has no size limit. No line of JSON ends it. */
function curl(body: RequestBody, target: Target): string {
  const path = "/chat/completions";
  return `curl -N ${target.baseUrl ? shellQuote(target.baseUrl + path) : `"$${URL_VARIABLE}${path}"`} \\
  -H "Authorization: Bearer $${keyVariable(target)}" \\
  -H "Content-Type: application/json" \\
  --data-binary @- <<'JSON'
${JSON.stringify(body, null, 2)}
JSON
`;
}

/** JSON's strings and numbers are also Python's. Only its three words differ, and only outside strings. */
function pythonLiteral(value: unknown): string {
  const words: Record<string, string> = { true: "True", false: "False", null: "None" };
  return JSON.stringify(value, null, 4).replace(/(?<= )(true|false|null)(?=,?(\n|$))/g, (word) => words[word] ?? word);
}

/** The client refuses arguments that it does not know, so the whole body goes in `extra_body`. */
function python(body: RequestBody, target: Target): string {
  const baseUrl = target.baseUrl ? JSON.stringify(target.baseUrl) : `os.environ["${URL_VARIABLE}"]`;
  return `import os
from openai import OpenAI

client = OpenAI(base_url=${baseUrl}, api_key=os.environ["${keyVariable(target)}"])

body = ${pythonLiteral(body)}

stream = client.chat.completions.create(model=body["model"], messages=body["messages"], stream=True, extra_body=body)
for chunk in stream:
    if chunk.choices:
        print(chunk.choices[0].delta.content or "", end="", flush=True)
`;
}

function typescript(body: RequestBody, target: Target): string {
  const baseUrl = target.baseUrl ? JSON.stringify(target.baseUrl) : `process.env.${URL_VARIABLE}`;
  return `import OpenAI from "openai";

const client = new OpenAI({ baseURL: ${baseUrl}, apiKey: process.env.${keyVariable(target)} ?? "none" });

const body = ${JSON.stringify(body, null, 2)} as OpenAI.ChatCompletionCreateParamsStreaming;

for await (const chunk of await client.chat.completions.create(body)) {
  process.stdout.write(chunk.choices[0]?.delta.content ?? "");
}
`;
}

/** A program that posts this body again. It reads the key from the environment. */
export function snippet(language: Language, body: RequestBody, target: Target): string {
  return { curl, Python: python, TypeScript: typescript }[language](body, target);
}
