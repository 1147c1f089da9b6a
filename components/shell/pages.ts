import type { Actor } from "@/lib/actor";

const PAGES = [
  { href: "/", name: "chat", forStudents: true },
  { href: "/personas", name: "personas", forStudents: false },
  { href: "/compare", name: "compare", forStudents: true },
  { href: "/lab", name: "lab", forStudents: false },
  { href: "/lessons", name: "lessons", forStudents: true },
  { href: "/class", name: "class", forStudents: true },
  { href: "/settings", name: "settings", forStudents: false },
] as const;

export function pagesFor(role: Actor["role"]): (typeof PAGES)[number][] {
  return PAGES.filter(({ forStudents }) => forStudents || role === "owner");
}

/** A class's board, at /class/ID, is the teacher's too. */
export function isOwnersPath(path: string): boolean {
  const [, section, rest] = path.split("/");
  if (section === "class") return Boolean(rest);
  return PAGES.some(({ href, forStudents }) => !forStudents && href === `/${section}`);
}
