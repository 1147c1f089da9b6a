import { z } from "zod";
import { skillsOf } from "../skills/catalogue";
import { readSkillFile, skillWithFiles } from "../skills/contents";
import { defineTool, type ToolSource } from "./tool";

export const loadSkill: ToolSource = async (context) => {
  const skills = (await skillsOf(context)).filter(({ mode }) => mode !== "manual");
  if (!skills.some(({ mode }) => mode === "on-demand")) return [];
  const tool = defineTool({
    name: "load_skill",
    description: "Get a skill's instructions, its folder and the files in it. Load each skill once.",
    schema: z.object({
      name: z.enum(skills.map(({ name }) => name)),
      file: z.string().max(500).optional().describe("The path of a file that was omitted, to read it"),
    }),
    implied: true,
    concurrent: true,
    run({ name, file }) {
      const skill = skills.find((known) => known.name === name);
      if (!skill) throw new Error(`there is no skill "${name}"`);
      const { frozen } = context.services;
      return file ? readSkillFile(skill, file, frozen) : skillWithFiles(skill, frozen);
    },
  });
  return [tool];
};
