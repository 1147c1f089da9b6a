import { AppError } from "@/lib/errors";
import type { ChatMessage } from "@/lib/prompt/messages";
import { isOutsiders, type TurnContext } from "../context";
import { findSkill, type Skill, skillShelf } from "./catalogue";
import { wrapSkill } from "./contents";

const CALL = /^\s*[/／](\S{1,80})(?:\s+|$)/;

function expand(skill: Skill, args: string): string {
  const parts = skill.body.split("$ARGUMENTS");
  return parts.length > 1 ? wrapSkill(skill, parts.join(args)) : `${wrapSkill(skill, skill.body)}\n\n${args}`.trimEnd();
}

/** Replaces `/NAME args` with the skill. Earlier messages are expanded too, so the prefix stays as it was sent. */
export async function expandSkills({ services, input }: TurnContext): Promise<ChatMessage[]> {
  const { messages } = input;
  const calls = messages.map(({ role, content }) => (role === "user" ? CALL.exec(content) : null));
  if (input.exact || input.workingFor || isOutsiders({ services, input }) || !calls.some(Boolean)) return messages;
  const skills = (await skillShelf(services)).filter(({ on }) => on);
  return messages.map((message, at) => {
    const [typed = "", name] = calls[at] ?? [];
    const found = name && findSkill(skills, name.normalize("NFKC"))?.open();
    if (!found) return message;
    if ("problem" in found && at === messages.length - 1) throw new AppError("bad_skill", 422, found.problem);
    if ("problem" in found || !found.skill.typeable) return message;
    return { ...message, content: expand(found.skill, message.content.slice(typed.length).trimEnd()) };
  });
}
