import type { Values } from "@/lib/prompt/template";
import type { TurnContext } from "../context";
import type { Tool } from "../tools/tool";
import { skillsOf } from "./catalogue";
import { wrapSkill } from "./contents";

/** Without `load_skill` the list would offer what the model cannot reach, so it is left out. */
export async function skillValues(context: TurnContext & { tools: readonly Tool[] }): Promise<Values> {
  const skills = await skillsOf(context);
  const tool = context.tools.find(({ name }) => name === "load_skill")?.name ?? "";
  const listed = skills.filter(({ mode }) => tool && mode === "on-demand");
  const always = skills.filter(({ mode }) => mode === "always");
  return {
    tool,
    skills: listed.map(({ name, description }) => `- ${name}: ${description}`).join("\n"),
    always: always.map((skill) => wrapSkill(skill, skill.body)).join("\n"),
  };
}

export async function skillCommands(context: TurnContext): Promise<string> {
  return (await skillsOf(context)).flatMap(({ name, typeable }) => (typeable ? `/${name}` : [])).join(", ");
}
