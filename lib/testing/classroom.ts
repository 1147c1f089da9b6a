export const TOKEN = "teacher-token";

type Options = { method?: string; json?: unknown; signal?: AbortSignal };

/** Calls the site at `url` with these headers. `json` is sent by POST unless a method is given. */
export function caller(url: string, headers: Record<string, string> = {}) {
  const send = (path: string, { json, method = json === undefined ? "GET" : "POST", signal }: Options = {}) =>
    fetch(url + path, { method, headers, signal, body: JSON.stringify(json) });
  return Object.assign(send, {
    headers,
    json: async (path: string, options?: Options) => (await send(path, options)).json(),
  });
}

export const teacherAt = (url: string) => caller(url, { authorization: `Bearer ${TOKEN}` });

export async function joinAs(url: string, code: string, nickname: string) {
  const response = await caller(url)("/api/join", { json: { code, nickname } });
  if (!response.ok) throw new Error(await response.text());
  const { actor } = await response.json();
  return Object.assign(caller(url, { cookie: response.headers.getSetCookie()[0]?.split(";")[0] ?? "" }), {
    id: actor.id,
  });
}

export const question = (content: string, more = {}) => ({ json: { messages: [{ role: "user", content }], ...more } });
