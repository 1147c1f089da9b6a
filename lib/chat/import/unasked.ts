import type { Question } from "@/lib/chat/types";

/** The blank question that an import puts before a reply that answered none, such as a character's greeting. */
export function isUnasked({ content, attachments }: Question): boolean {
  return !content && !attachments?.length;
}
