/** Who is asking. The role caps what a turn may do, and the id keys their rows and browser stores. */
export interface Actor {
  role: "owner" | "student" | "api";
  id: string;
}

export const OWNER: Actor = { role: "owner", id: "owner" };
