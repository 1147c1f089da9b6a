import { z } from "zod";
import { AppError, messageOf, toAppError } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import { isRecord } from "@/lib/text/yaml";
import { groupName } from "./names";

export const MCP_FILE = "mcp.json";
const MAX_SERVERS = 32;
const ROOT_KEYS = ["mcpServers", "servers", "context_servers"];

export type Variables = Readonly<Record<string, string | undefined>>;

export type Launch = (
  | { command: string; args: string[]; env: Record<string, string>; cwd?: string }
  | { url: string; headers: Record<string, string> }
) & {
  /** The values of the variables that it uses, to be kept out of error messages. */
  secrets: string[];
};

export type ServerEntry = { name: string; group: string } & ({ launch: Launch } | { problem: Bilingual });

const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const words = z.record(z.string(), word).nullish();
const local = { args: z.array(word).nullish(), env: words };
const entrySchema = z.object({
  ...local,
  // Zed nests the program's settings.
  command: z.union([z.string(), z.object({ path: z.string(), ...local })]).nullish(),
  cwd: z.string().nullish(),
  url: z.string().nullish(),
  httpUrl: z.string().nullish(),
  serverUrl: z.string().nullish(),
  headers: words,
});

const isOff = (entry: unknown): boolean =>
  isRecord(entry) &&
  (String(entry.disabled) === "true" || String(entry.enabled) === "false" || entry.status === "paused");
const flaw = (english: string, chinese: string): AppError => new AppError("bad_mcp", 422, [english, chinese]);

/** Editors allow comments and trailing commas in this file. Blanking them keeps an error's position true. */
function parseJson(text: string): unknown {
  const blank = (found: string): string => (found.startsWith('"') ? found : found.replace(/[^\n]/g, " "));
  const strict = text
    .replace(/"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, blank)
    .replace(/"(?:[^"\\\n]|\\.)*"?|,(?=\s*[\]}])/g, blank);
  try {
    return JSON.parse(strict.trim() ? strict : "{}");
  } catch (error) {
    // Some of the parser's messages quote the file, which may hold a key.
    const reason = messageOf(error).replace(/, (\.\.\.)?"[\s\S]*/, "");
    throw flaw(
      `${MCP_FILE} is not valid JSON (${reason}). Correct it.`,
      `${MCP_FILE} 不是有效的 JSON（${reason}）。请更正。`,
    );
  }
}

function expand(text: string, variables: Variables, secrets: string[]): string {
  return text.replace(
    /\$\{(?:env:)?([\w:-]+?)(?::-([^}]*))?\}|\$(\w+)/g,
    (typed, braced: string | undefined, fallback: string | undefined, bare: string) => {
      const name = braced ?? bare;
      const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
      if (value) secrets.push(value);
      const result = value || (fallback ?? value ?? (braced ? undefined : typed));
      if (result !== undefined) return result;
      throw flaw(`The variable ${name} is not set. Set it and restart.`, `变量 ${name} 未设置。请设置后重启。`);
    },
  );
}

function toLaunch(raw: unknown, variables: Variables): Launch {
  const parsed = entrySchema.safeParse(raw);
  if (!parsed.success) {
    const field = parsed.error.issues[0]?.path.join(".") || "{…}";
    throw flaw(`Its "${field}" has the wrong form. Correct it.`, `其中的“${field}”格式不对。请更正。`);
  }
  const entry = parsed.data;
  const secrets: string[] = [];
  const fill = (text: string): string => expand(text, variables, secrets);
  const fillAll = (values: z.infer<typeof words>): Record<string, string> =>
    Object.fromEntries(Object.entries(values ?? {}).map(([key, value]) => [key, fill(value)]));

  if (entry.command) {
    const { path, args, env } = typeof entry.command === "string" ? { ...entry, path: entry.command } : entry.command;
    return {
      command: fill(path),
      args: (args ?? []).map(fill),
      env: fillAll(env),
      cwd: fill(entry.cwd ?? ""),
      secrets,
    };
  }
  if (isRecord(raw) && String(raw.type ?? raw.transport ?? raw.transportType).toLowerCase() === "sse") {
    throw flaw(
      "The old SSE transport is not supported. Use its streamable HTTP address.",
      "不支持旧的 SSE 传输方式。请改用它的 Streamable HTTP 地址。",
    );
  }
  const url = fill(entry.httpUrl ?? entry.url ?? entry.serverUrl ?? "").trim();
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return { url, headers: fillAll(entry.headers), secrets };
  throw flaw('Give it a "command", or a "url" that starts with http.', "请提供“command”，或以 http 开头的“url”。");
}

/** Throws when the whole file is unusable. A broken entry carries its own problem, and a disabled one is left out. */
export function parseServers(text: string, variables: Variables): ServerEntry[] {
  const root = parseJson(text);
  const servers = isRecord(root) && (ROOT_KEYS.map((key) => root[key]).find(Boolean) ?? root);
  if (!isRecord(servers)) {
    const form = '{"mcpServers": {"NAME": {…}}}';
    throw flaw(`Write ${MCP_FILE} in the form ${form}.`, `请按 ${form} 的格式编写 ${MCP_FILE}。`);
  }
  const taken = new Set<string>();
  return Object.entries(servers)
    .filter(([, raw]) => !isOff(raw))
    .map(([name, raw]) => {
      const group = groupName(name);
      try {
        if (taken.has(group.toLowerCase()))
          throw flaw("Its name is too like another's. Rename it.", "它的名称与另一个过于相似。请改名。");
        if (taken.size >= MAX_SERVERS)
          throw flaw(
            `The limit is ${MAX_SERVERS} servers. Disable some.`,
            `最多 ${MAX_SERVERS} 个服务器。请停用一些。`,
          );
        taken.add(group.toLowerCase());
        return { name, group, launch: toLaunch(raw, variables) };
      } catch (error) {
        return { name, group, problem: toAppError(error).text };
      }
    });
}
