import type { RequestEvent } from "@/lib/agent/events";
import { AppError } from "@/lib/errors";

const MOST_CHARACTERS = 100_000;

/** A question with its files as they were sent. A test is text, so without them it would ask something else. */
export function questionForTest(
  typed: string,
  { messages, sections }: Pick<RequestEvent, "messages" | "sections">,
): string {
  const files = sections.filter(({ id }) => id.startsWith("file:"));
  const blocks = files.map(({ message, start, end }) => messages[message]?.content.slice(start, end));
  const question = [...blocks, typed].filter(Boolean).join("\n\n");
  const isTooLong =
    files.length > 0 &&
    [question, ...messages.map(({ content }) => content)].some(({ length }) => length > MOST_CHARACTERS);
  if (!isTooLong && !messages.some(({ images }) => images)) return question;
  throw new AppError("bad_request", 400, [
    "A test holds no pictures, and no message of over 100,000 characters. Ask again without the picture, or with a part of the file.",
    "测试里不能有图片，每条消息也不能超过 100,000 个字符。请去掉图片，或只附上文件的一部分，再问一次。",
  ]);
}
