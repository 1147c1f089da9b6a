export const CLIENTS = ["curl", "python", "vercel", "browser"] as const;
export type SnippetClient = (typeof CLIENTS)[number];

export const KEY_PLACEHOLDER = "YOUR_KEY";

export interface SnippetValues {
  origin: string;
  model: string;
  secret: string | undefined;
  question: string;
}

type Filled = Record<"base" | "model" | "key" | "question", string>;

const shell = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** A JSON string is one in Python and JavaScript too. With `<` escaped, it cannot end a page's script element. */
const literal = (text: string): string => JSON.stringify(text).replaceAll("<", "\\u003c");

const curl = ({ base, model, key, question }: Filled): string => `curl ${shell(`${base}/chat/completions`)} \\
  -H ${shell(`Authorization: Bearer ${key}`)} \\
  -H 'Content-Type: application/json' \\
  -d ${shell(`{"model": ${literal(model)}, "messages": [{"role": "user", "content": ${literal(question)}}]}`)}
`;

const python = ({ base, model, key, question }: Filled): string => `# pip install openai
from openai import OpenAI

client = OpenAI(
    base_url=${literal(base)},
    api_key=${literal(key)},
)
reply = client.responses.create(model=${literal(model)}, input=${literal(question)})
print(reply.output_text)
`;

const vercel = ({ base, model, key, question }: Filled): string => `// npm install ai @ai-sdk/openai
import { createOpenAI } from "@ai-sdk/openai";
import { streamText } from "ai";

const soulscope = createOpenAI({
  baseURL: ${literal(base)},
  apiKey: ${literal(key)},
});
const { textStream } = streamText({ model: soulscope(${literal(model)}), prompt: ${literal(question)} });
for await (const text of textStream) process.stdout.write(text);
`;

const browser = ({ base, model, key, question }: Filled): string =>
  `const response = await fetch(${literal(`${base}/chat/completions`)}, {
  method: "POST",
  headers: {
    Authorization: ${literal(`Bearer ${key}`)},
    "Content-Type": "application/json",
  },
  body: JSON.stringify({
    model: ${literal(model)},
    messages: [{ role: "user", content: ${literal(question)} }],
  }),
});
const { choices, error } = await response.json();
console.log(error ? error.message : choices[0].message.content);
`;

/** A whole program that asks a published persona one question. */
export function keySnippet(client: SnippetClient, { origin, model, secret, question }: SnippetValues): string {
  const filled = { base: `${origin.replace(/\/+$/, "")}/v1`, model, key: secret ?? KEY_PLACEHOLDER, question };
  return { curl, python, vercel, browser }[client](filled);
}
