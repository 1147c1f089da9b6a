import { randomUUID } from "node:crypto";
import { endWithError } from "@/lib/http/sse";
import { answerVisitor } from "@/lib/publish/conversation";
import type { Grant } from "@/lib/publish/types";
import { caller, TOKEN, teacherAt } from "./classroom";
import type { SandboxOptions } from "./sandbox";
import { startTestApp } from "./test-app";

export const visitorAt = (url: string, secret: string = randomUUID()) =>
  caller(url, { authorization: `Visitor ${secret}` });

export const holderAt = (url: string, secret: string) => caller(url, { authorization: `Bearer ${secret}` });

export const SHOP =
  "---\nname: Mira\ngreeting: Welcome in.\nstarters: [When do you open?]\n---\nYou run a bike shop. SECRET-LINE.";

/** A server with a token, on which `personas/shop.md` is published. `files` may replace that persona. */
export async function startPublished(options: SandboxOptions & { grants?: Grant[]; settings?: object } = {}) {
  const files = { "personas/shop.md": SHOP, ...options.files };
  const site = await startTestApp({ files, env: { SOULSCOPE_TOKEN: TOKEN, ...options.env } });
  const owner = teacherAt(site.url);
  const published = await owner.json("/api/personas/shop/publish", { json: { grants: options.grants } });
  const id: string = published.publication;
  const change = (json: object) => owner.json(`/api/publications/${id}`, { method: "PUT", json });
  if (options.settings) await change(options.settings);
  /** One message, below HTTP. A refusal comes as a last `error` event. */
  async function say(text: string, who = "ann", signal = new AbortController().signal) {
    const message = { publication: id, visitor: { id: who, via: "page" as const }, text, locale: "en" as const };
    const events = [];
    for await (const event of endWithError(answerVisitor(site.app.publisher, message, signal), {
      locale: "en",
      signal,
    }))
      events.push(event);
    return events;
  }
  return { ...site, owner, id, page: published.url as string, change, say };
}
