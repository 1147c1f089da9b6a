// What a scripted model reads of a request.

/** All that a request says before its last message, and the reminder that comes with that. */
export const promptOf = ({ messages }): string =>
  [...messages.slice(0, -1).map(({ content }) => content), messages.at(-1).content.split("\n\n")[1] ?? ""].join("\n");
export const questionOf = ({ messages }): string => messages.at(-1).content.split("\n\n")[0];
export const hasExamples = ({ messages }): boolean => messages.length > 2;
