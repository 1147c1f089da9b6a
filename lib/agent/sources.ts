import os from "node:os";
import { toAppError } from "@/lib/errors";
import { macrosAreOn } from "@/lib/persona/edit-settings";
import { MAX_NAME_LENGTH } from "@/lib/persona/import/naming";
import { localTime } from "@/lib/prompt/clock";
import type { PipelineInput, SectionSource } from "@/lib/prompt/pipeline";
import type { SectionText } from "@/lib/prompt/sections";
import { render, type Values } from "@/lib/prompt/template";
import { inLocale, type Locale } from "@/lib/text/locale";
import type { Config } from "@/lib/workspace/config";
import { cardTextFor } from "./character";
import { folderOf } from "./chat-folder";
import { isOutsiders, type TurnContext } from "./context";
import { recall, stopIfChanged } from "./frozen";
import type { Services, TurnInput } from "./input";
import { memoryValues } from "./memory/section";
import { languageOf, type TurnPersona } from "./persona";
import { skillCommands, skillValues } from "./skills/section";
import { teamsOf } from "./teams/catalogue";
import { SHELL } from "./tools/exec";
import type { Tool } from "./tools/tool";
import { readPersonality, readProjectRules, recallWording } from "./wording";

export interface SourceContext extends TurnContext {
  model: string;
  contextTokens?: number | null;
  /** Those that the model is offered. */
  tools: readonly Tool[];
}

/** The values for a section's wording, and their origin where that says more than the wording's file. */
interface Content {
  values?: Values;
  source?: string;
  varies?: boolean;
}
export type Loader = (context: SourceContext & { persona: TurnPersona }) => Content | Promise<Content>;

const PLATFORMS: Record<string, string> = { darwin: "macOS", win32: "Windows", linux: "Linux" };
const WEEKDAYS: Record<string, string> = {
  Mon: "一",
  Tue: "二",
  Wed: "三",
  Thu: "四",
  Fri: "五",
  Sat: "六",
  Sun: "日",
};

const clock = ({ now = new Date(), timeZone }: TurnInput) => localTime(now, timeZone);
const weekdayIn = ({ language }: TurnPersona, weekday: string): string =>
  language === "zh" ? `星期${WEEKDAYS[weekday.slice(0, 3)]}` : weekday;
const characterName = ({ settings }: TurnPersona, config: Config): string => settings.name ?? config.persona.ai_name;

/** A section that is not listed here is its wording alone. */
const LOADERS: Record<string, Loader> = {
  identity: ({ persona, config }) => {
    const { user_name, user_address } = config.persona;
    return { values: { ai_name: characterName(persona, config), user_name, user_address } };
  },
  personality: ({ services, persona: { settings, language, file }, config }) => {
    const preset = settings.personality ?? (settings.custom_personality ? "custom" : config.persona.personality);
    const read = () => readPersonality(services.workspace, language, preset);
    if (preset.toLowerCase() !== "custom")
      return recall(services.frozen, `prompt/${language}/personalities/${preset}`, read);
    const style = settings.custom_personality ?? config.persona.custom_personality;
    return {
      source: settings.custom_personality ? file : "config.yaml",
      values: { name: "", description: "", traits: "", style },
    };
  },
  project: ({ services, config }) =>
    recall(services.frozen, "project", () => {
      const { source, rules } = readProjectRules(services.workspace, config.workspace.path);
      return { source, values: { rules } };
    }),
  tools: ({ tools }) => ({ values: { tools: tools.map(({ name }) => name).join(", ") } }),
  skills: async (context) => ({ values: await skillValues(context) }),
  teams: async (context) => {
    const lines = (await teamsOf(context)).map(({ name, mode, description }) => `- ${name} (${mode}): ${description}`);
    return { values: { teams: lines.join("\n") } };
  },
  commands: async (context) => {
    const teams = (await teamsOf(context)).map(({ name }) => `@${name}`).join(", ");
    // The line that is always there keeps the section from counting as empty.
    return { values: { skills: await skillCommands(context), teams, reset: "/reset" } };
  },
  memories: async (context) => ({ values: await memoryValues(context) }),
  summary: ({ input }) => ({ values: { summary: input.summary?.text } }),
  channel: ({ input }) => ({ values: { channel: input.channel || "api", chat_id: input.chatId } }),
  environment: (context) => {
    const { input, persona, model, tools } = context;
    const hasTools = tools.length > 0 && !isOutsiders(context);
    const { date, weekday, timeZone } = clock(input);
    return {
      values: {
        date,
        weekday: weekdayIn(persona, weekday),
        time_zone: timeZone,
        platform: context.services.release ? "" : (PLATFORMS[os.platform()] ?? os.platform()),
        model,
        mode: input.mode,
        // Only a command needs the real path, which differs for each chat and names the user's account.
        folder: tools.some(({ name }) => name === "exec") ? folderOf(context).root : hasTools ? "./" : "",
        runtime: hasTools ? `Node.js ${process.versions.node}` : "",
        shell: hasTools ? SHELL : "",
      },
    };
  },
  time: ({ input }) => ({ values: { time: clock(input).time } }),
};

function macrosFor({ services, input, config }: SourceContext, persona: TurnPersona): Values {
  if (!macrosAreOn(persona.settings)) return {};
  // A rename during a run must not reach its prompt.
  const id = (services.frozen && input.persona) || persona.id;
  return {
    // A long name in many places would multiply a small file.
    char: characterName(persona, config).slice(0, MAX_NAME_LENGTH).toWellFormed() || id,
    user: config.persona.user_name || recallWording(services, persona.language, "unnamed-user").template.trim(),
    date: clock(input).date,
  };
}

/** The dates and times that only a card's macros have. */
function clockMacros({ input }: SourceContext, persona: TurnPersona): Values {
  if (!persona.settings.from_card?.length) return {};
  const { date, time, weekday } = clock(input);
  return { isodate: date, time, isotime: time, weekday: weekdayIn(persona, weekday) };
}

/** What the persona asked for by name, and what describes the things that it has. */
function sectionsOf({ settings }: TurnPersona, tools: readonly Tool[]): Set<string> {
  const ids = [
    ...settings.sections,
    ...(tools.length > 0 ? ["tools"] : []),
    ...(settings.skills.length > 0 ? ["skills"] : []),
    ...(tools.some(({ name }) => name === "workflow_run") ? ["teams"] : []),
    ...(tools.some(({ name }) => name === "memory") ? ["memory-guidance", "memories"] : []),
  ];
  return new Set(ids.length > 0 ? [...ids, "boundary"] : []);
}

/** Goes with the question of a guard's second try, which would otherwise be the first again. */
function guardNote(services: Services, language: Locale, rule: string): SectionText {
  const { source, template } = recallWording(services, language, "guard");
  const title = inLocale(["Guard", "守卫"], language);
  return { id: "guard", title, source, stability: "turn", text: render(template, { rule }) };
}

/** Does all the reading for one model call. A source that fails is reported and left out. */
export async function loadSources(context: SourceContext): Promise<PipelineInput> {
  const { services, input, persona, problems } = context;
  const sources: Record<string, SectionSource> = {};
  const attempt = async <T>(id: string, load: () => T | Promise<T>): Promise<T | undefined> => {
    try {
      return await load();
    } catch (error) {
      stopIfChanged(error);
      const [english, chinese] = toAppError(error).text;
      problems.push([`Sent without "${id}". ${english}`, `本次没有发送“${id}”。${chinese}`]);
      return undefined;
    }
  };
  const language = persona?.language ?? languageOf(input.messages.at(-1)?.content ?? "");
  const add = (id: string, load: () => Content | Promise<Content>): Promise<unknown> =>
    attempt(id, async () => {
      const wording = recallWording(services, language, id);
      // Where the first version of `Frozen` has it.
      const kept = services.frozen?.texts[`${persona?.version}/${id}`] as Content | undefined;
      sources[id] = { ...wording, ...(kept ?? (await load())) };
    });

  if (persona) {
    const ids = [...sectionsOf(persona, context.tools)].filter((id) => !services.release?.omit.includes(id));
    for (const id of ids) await add(id, () => LOADERS[id]?.({ ...context, persona }) ?? {});
  }
  const macros = (persona && (await attempt("macros", () => macrosFor(context, persona)))) ?? {};
  const text = persona && cardTextFor({ ...context, persona }, macros, clockMacros(context, persona));
  if (persona && text?.samples.text.trim()) {
    const { text: samples, varies } = text.samples;
    await add("samples", () => ({ values: { samples }, varies, source: persona.file }));
  }
  const standing = persona?.settings.reminder?.trim();
  if (text && standing)
    await add("standing-reminder", () => ({ values: { reminder: text.expand(standing, "reminder").text } }));
  if (input.reminder?.trim()) await add("reminder", () => ({ values: { reminder: input.reminder?.trim() } }));

  if (input.teamOutputs) await add("team-outputs", () => ({ values: { outputs: input.teamOutputs } }));

  const note =
    text && input.brokenRule ? [guardNote(services, language, text.expand(input.brokenRule, "guard").text)] : [];
  const written = text && { ...text, card: { ...text.card, notes: [...text.card.notes, ...note] } };

  const own = input.messages.filter(({ role, content }) => role === "system" && content.trim());
  return {
    persona: persona && written && { ...written, skip: persona.settings.skip, file: persona.file, body: persona.body },
    sources,
    caller: own.map(({ content }) => content).join("\n\n"),
    omit: input.omit ?? [],
  };
}
