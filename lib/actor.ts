/** Who is asking. The role caps what a turn may do, and the id keys their rows and browser stores. */
export interface Actor {
  /** A `visitor` is on a published persona's page or channel. A `key` holds one of its keys, and takes turns as a visitor. */
  role: "owner" | "student" | "api" | "visitor" | "key";
  id: string;
}

export const OWNER: Actor = { role: "owner", id: "owner" };
