import type { Actor } from "@/lib/actor";
import { newContext, type TurnContext } from "@/lib/agent/context";
import { inputFor } from "@/lib/agent/delegate";
import { type Frozen, requireSameAddress } from "@/lib/agent/frozen";
import type { Services, TurnInput } from "@/lib/agent/input";
import { resolvePersona } from "@/lib/agent/persona";
import { withPinned } from "@/lib/agent/pinned";
import { type Skill, skillsOf } from "@/lib/agent/skills/catalogue";
import { filesOf, textOf } from "@/lib/agent/skills/contents";
import { expandSkills } from "@/lib/agent/skills/expand";
import { loadSources } from "@/lib/agent/sources";
import { type TeamFile, teamsOf } from "@/lib/agent/teams/catalogue";
import { mentionedTeam } from "@/lib/agent/teams/mention";
import { openToolbox } from "@/lib/agent/toolbox";
import { recallWording } from "@/lib/agent/wording";
import { AppError } from "@/lib/errors";
import type { ModelChoice } from "@/lib/model/types";
import { loadConfig } from "@/lib/workspace/config";
import { freezeJudgeWording } from "./judge";
import { mapPaced } from "./pace";
import type { Variant } from "./run-types";
import { messagesOf, type Suite } from "./suite-types";
import { LAB_ACTOR, turnFor } from "./variant";

/** The services of one run, and who its turns are run as. `frozen` goes into its plan. */
export type Lab = Services & { actor: Actor; frozen: Frozen & { at: number } };

/** Nothing is kept yet but config.yaml and the clock. */
export function openLab(services: Services, actor = LAB_ACTOR): Lab {
  const { config } = loadConfig(services.workspace);
  return { ...services, actor, frozen: { version: 2, at: Date.now(), config, texts: {} } };
}

/** A file's fault is kept in its place, and is met by the turn that needs the file. */
async function attempt<T>(read: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof AppError) return undefined;
    throw error;
  }
}

async function keepWording(lab: Services, ...names: string[]): Promise<void> {
  // Their language follows what is said in the run.
  for (const language of ["en", "zh"] as const)
    for (const name of names) await attempt(() => recallWording(lab, language, name));
}

async function contextOf(given: Services, asked: TurnInput): Promise<TurnContext> {
  const [services, input] = await withPinned(given, asked);
  return newContext(services, input, resolvePersona(services, input));
}

/** Reads what a turn's first request reads, and then its team members'. Gives the skills that they can load. */
async function keepTurn(context: TurnContext, mentioned: TeamFile[] = []): Promise<Skill[]> {
  const { services, persona, config } = context;
  const tools = await openToolbox(context);
  const has = (name: string): boolean => tools.some((tool) => tool.name === name);
  await loadSources({ ...context, model: "", tools });
  if (config.history.summarize && persona?.settings.sections.includes("summary"))
    await attempt(() => recallWording(services, persona.language, "summarize"));
  if (mentioned.length > 0) await keepWording(services, "team-outputs");
  if (mentioned.length > 0 || has("workflow_run")) await keepWording(services, "team-task", "team-revise");

  const skills = has("load_skill") ? (await skillsOf(context)).filter(({ mode }) => mode !== "manual") : [];
  const teams = [...mentioned, ...(has("workflow_run") ? await teamsOf(context) : [])];
  for (const id of new Set(teams.flatMap(({ members }) => members.flatMap((member) => member.persona ?? [])))) {
    const input = inputFor(context, { member: id, as: { persona: id }, task: "" });
    const member = await attempt(() => contextOf(services, input));
    if (member) skills.push(...(await keepTurn(member)));
  }
  return skills;
}

/** Reads the skills that messages start with `/NAME`, and gives the teams that they start with `@NAME`. */
async function keepCalled(context: TurnContext, messages: readonly string[]): Promise<TeamFile[]> {
  const teams = await mapPaced(messages, async (content) => {
    const input: TurnInput = { ...context.input, messages: [{ role: "user", content }] };
    await attempt(() => expandSkills({ ...context, input }));
    return (await attempt(() => mentionedTeam(context, content))) ?? [];
  });
  return [...new Set(teams.flat())];
}

export async function recordAddress(lab: Lab, model: ModelChoice | undefined): Promise<void> {
  requireSameAddress(lab.frozen, await lab.models.describe(model));
}

/**
 * Reads into `lab.frozen` all that these variants could need for this suite, and for `chatter`, the run's other
 * messages. What is kept already stays, so it can be called again for more. A variant that differs from one of these
 * only in its body needs no call.
 */
export async function freezeFor(
  lab: Lab,
  variants: readonly Variant[],
  suite: Suite,
  chatter: readonly string[] = [],
): Promise<Lab["frozen"]> {
  const asked = suite.tests.flatMap(messagesOf).flatMap(({ role, content }) => (role === "user" ? content : []));
  const messages = [...new Set([...asked, ...chatter])];
  const [seen, skills] = [new Set<string>(), new Map<string, Skill>()];
  await mapPaced(variants, async (variant) => {
    const context = await contextOf(lab, turnFor(variant, [], lab.actor));
    const { persona, services } = context;
    const key = JSON.stringify([persona?.settings, persona?.language, variant.model, Boolean(services.release)]);
    if (seen.has(key)) return;
    seen.add(key);
    await recordAddress(lab, variant.model);
    for (const skill of await keepTurn(context, await keepCalled(context, messages))) skills.set(skill.name, skill);
  });
  await freezeJudgeWording(lab, suite);
  // Last, so that where room runs out it is they that go without.
  for (const skill of skills.values())
    await mapPaced(filesOf(skill, lab.frozen), ({ name }) => attempt(() => textOf(skill, name, lab.frozen)));
  return lab.frozen;
}
