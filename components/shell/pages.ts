import type { Actor } from "@/lib/actor";

const PAGES = [
  { href: "/", name: "chat", forStudents: true },
  { href: "/compare", name: "compare", forStudents: true },
  { href: "/lab", name: "lab", forStudents: false },
  { href: "/lessons", name: "lessons", forStudents: true },
  { href: "/class", name: "class", forStudents: true },
  { href: "/siege", name: "siege", forStudents: true },
  { href: "/workbench", name: "workbench", forStudents: true },
  { href: "/personas", name: "personas", forStudents: false },
  { href: "/settings", name: "settings", forStudents: false },
] as const;

/** The owner finds these under Teach. A student has a link to each, and to a siege once there is one. */
export const TEACH_PAGES = PAGES.filter(({ name }) => ["lessons", "class", "siege", "workbench"].includes(name));

export function pagesFor(role: Actor["role"]): (typeof PAGES)[number][] {
  return PAGES.filter(({ forStudents }) => forStudents || role === "owner");
}

/** A class's board, at /class/ID, is the teacher's too, and so are /lessons/edit/ID and /lessons/plans/ID. */
export function isOwnersPath(path: string): boolean {
  const [, section, rest, deeper] = path.split("/");
  if (section === "class") return Boolean(rest);
  if (section === "lessons") return Boolean(deeper);
  return PAGES.some(({ href, forStudents }) => !forStudents && href === `/${section}`);
}
