import { messageOf } from "@/lib/errors";
import { render } from "@/lib/prompt/template";
import { stopIfChanged } from "../frozen";
import { limiter } from "../limiter";
import { languageOf } from "../persona";
import type { ToolContext } from "../tools/tool";
import { recallWording } from "../wording";
import type { Member, Team } from "./team";

const MAX_MEMBERS_AT_ONCE = 4;

/** Without `text`, the member failed or was blocked, and `failure` says which. */
interface Output {
  id: string;
  text?: string;
  failure?: string;
}

function report(outputs: readonly Output[]): string {
  return outputs.map(({ id, text, failure }) => `<output of="${id}">\n${text ?? `(${failure})`}\n</output>`).join("\n");
}

/** A pipeline is the graph in which each stage needs all before it, and a council the one with no needs. */
function needsOf({ mode, members }: Team, member: Member): Member[] {
  if (mode === "pipeline") return members.slice(0, members.indexOf(member));
  return members.filter(({ id }) => member.needs?.includes(id));
}

/** Runs a team without flaws, and gives every member's output. It throws only if none has one. */
export async function runTeam(team: Team, goal: string, context: ToolContext): Promise<string> {
  const wording = (name: string): string => recallWording(context.services, languageOf(goal), name).template;
  const inTurn = limiter(MAX_MEMBERS_AT_ONCE);

  async function ask({ id, persona, role = "" }: Member, member: string, task: string): Promise<Output> {
    try {
      const { text, reason } = await inTurn(() => {
        context.signal.throwIfAborted();
        return context.delegate({ member, as: persona ? { persona } : { role }, task });
      });
      return { id, text: reason === "stop" ? text : `${text}\n(unfinished: ${reason})` };
    } catch (error) {
      stopIfChanged(error);
      return { id, failure: `failed: ${messageOf(error)}` };
    }
  }

  const started = new Map<Member, Promise<Output>>();
  function outputOf(member: Member): Promise<Output> {
    const output =
      started.get(member) ??
      Promise.all(needsOf(team, member).map(outputOf)).then((inputs) => {
        const failed = inputs.find(({ text }) => text === undefined);
        if (!failed)
          return ask(
            member,
            member.id,
            render(wording("team-task"), { goal, task: member.task, outputs: report(inputs) }),
          );
        context.announce(member.id, "blocked");
        return { id: member.id, failure: `not run, because ${failed.id} gave no output` };
      });
    started.set(member, output);
    return output;
  }

  for (const { id } of team.members) context.announce(id, "waiting");
  const first = await Promise.all(team.members.map(outputOf));
  const answered = first.filter(({ text }) => text !== undefined);
  if (answered.length === 0) throw new Error(first[0]?.failure);
  if (team.mode !== "council" || !team.revise || answered.length < 2) return report(first);

  const revise = async (own: Output, index: number): Promise<Output> => {
    const member = team.members[index];
    if (!member || own.text === undefined) return own;
    const outputs = report(answered.filter((other) => other !== own));
    const revised = await ask(
      member,
      `${own.id} · 2`,
      render(wording("team-revise"), { goal, task: member.task, answer: own.text, outputs }),
    );
    return revised.text === undefined ? own : revised;
  };
  return report(await Promise.all(first.map(revise)));
}
