import { isResponses, type RequestBody } from "@/lib/model/protocols/body";
import type { ModelSummary } from "@/lib/model/types";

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
  const path = isResponses(body) ? "/responses" : "/chat/completions";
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

const PYTHON_CHAT = `stream = client.chat.completions.create(model=body["model"], messages=body["messages"], stream=True, extra_body=body)
for chunk in stream:
    if chunk.choices:
        print(chunk.choices[0].delta.content or "", end="", flush=True)`;

const PYTHON_RESPONSES = `stream = client.responses.create(model=body["model"], input=body["input"], stream=True, extra_body=body)
for event in stream:
    if event.type == "response.output_text.delta":
        print(event.delta, end="", flush=True)`;

/** The client refuses arguments that it does not know, so the whole body goes in `extra_body`. */
function python(body: RequestBody, target: Target): string {
  const baseUrl = target.baseUrl ? JSON.stringify(target.baseUrl) : `os.environ["${URL_VARIABLE}"]`;
  return `import os
from openai import OpenAI

client = OpenAI(base_url=${baseUrl}, api_key=os.environ["${keyVariable(target)}"])

body = ${pythonLiteral(body)}

${isResponses(body) ? PYTHON_RESPONSES : PYTHON_CHAT}
`;
}

const TYPESCRIPT_CHAT = `as OpenAI.ChatCompletionCreateParamsStreaming;

for await (const chunk of await client.chat.completions.create(body)) {
  process.stdout.write(chunk.choices[0]?.delta.content ?? "");
}`;

const TYPESCRIPT_RESPONSES = `as OpenAI.Responses.ResponseCreateParamsStreaming;

for await (const event of await client.responses.create(body)) {
  if (event.type === "response.output_text.delta") process.stdout.write(event.delta);
}`;

function typescript(body: RequestBody, target: Target): string {
  const baseUrl = target.baseUrl ? JSON.stringify(target.baseUrl) : `process.env.${URL_VARIABLE}`;
  return `import OpenAI from "openai";

const client = new OpenAI({ baseURL: ${baseUrl}, apiKey: process.env.${keyVariable(target)} ?? "none" });

const body = ${JSON.stringify(body, null, 2)} ${isResponses(body) ? TYPESCRIPT_RESPONSES : TYPESCRIPT_CHAT}
`;
}

/** A program that posts this body again. It reads the key from the environment. */
export function snippet(language: Language, body: RequestBody, target: Target): string {
  return { curl, Python: python, TypeScript: typescript }[language](body, target);
}
