import { z } from "zod";

const MAX_MEMBERS = 12;

const folded = z.coerce.string().trim().toLowerCase();

const memberSchema = z.object({
  id: z.string().trim().min(1).max(60),
  persona: z.string().optional().describe("A persona's id; or give a role"),
  role: z.string().optional().describe("The member's system prompt"),
  task: z.string().optional().describe("Its own part of the goal"),
  needs: z.array(z.string()).optional().describe("In a graph: the ids whose output it reads"),
});

export const teamShape = {
  mode: z.preprocess((mode) => folded.safeParse(mode).data, z.enum(["pipeline", "council", "graph"])),
  revise: z.boolean().optional().describe("In a council: answer again after reading the others"),
  members: z.array(memberSchema).min(1).max(MAX_MEMBERS),
};

export type Member = z.infer<typeof memberSchema>;
export type Team = z.infer<z.ZodObject<typeof teamShape>>;

export interface Flaw {
  /** The index of the member at fault. */
  at: number;
  text: readonly [english: string, chinese: string];
}

/** The members that can never start, because they wait for each other or for such a one. */
function stuck(members: readonly Member[]): Member[] {
  const waiting = members.filter(({ needs = [] }) => needs.some((id) => members.some((other) => other.id === id)));
  return waiting.length === members.length ? waiting : stuck(waiting);
}

/** What the schema cannot say. */
export function findFlaw({ mode, members }: Team): Flaw | undefined {
  const ids = members.map(({ id }) => id);
  for (const [at, { id, persona, role, needs = [] }] of members.entries()) {
    if (ids.indexOf(id) !== at)
      return { at, text: [`two members have the id "${id}"; rename one`, `有两个成员的 id 都是“${id}”，请改掉一个`] };
    if (!persona === !role?.trim()) {
      return { at, text: [`give "${id}" either a persona or a role`, `请给“${id}”指定 persona 或 role，二选一`] };
    }
    if (needs.length > 0 && mode !== "graph") {
      return { at, text: [`"needs" works only with "mode: graph"`, "“needs”只能用于“mode: graph”"] };
    }
    const unknown = needs.find((need) => !ids.includes(need));
    if (unknown !== undefined) {
      return {
        at,
        text: [
          `"${id}" needs "${unknown}", but the members are ${ids.join(", ")}`,
          `“${id}”依赖“${unknown}”，但成员只有 ${ids.join("、")}`,
        ],
      };
    }
  }
  const cycle = stuck(members).map(({ id }) => id);
  if (!cycle[0]) return undefined;
  const names = cycle.join(", ");
  return {
    at: ids.indexOf(cycle[0]),
    text: [
      `a cycle keeps ${names} from starting; remove one of their needs`,
      `循环依赖使 ${names} 无法开始，请去掉其中一项 needs`,
    ],
  };
}
