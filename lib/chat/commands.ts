export const COMMANDS = ["reset", "soul"] as const;
export type Command = (typeof COMMANDS)[number];

/** A command is the whole input, with or without its slash, in any case and at any width. */
export function parseCommand(input: string): Command | undefined {
  const word = input.trim().normalize("NFKC").toLowerCase().replace(/^\//, "");
  return COMMANDS.find((command) => command === word);
}

/** The text after `/remember`, as typed and perhaps empty. Undefined for any other input. */
export function parseRemember(input: string): string | undefined {
  const start = input.trimStart();
  const word = /^\/remember(?![\w-])[:\s]?/i.exec(start.slice(0, "/remember:".length).normalize("NFKC"));
  return word ? start.slice(word[0].length).trim() : undefined;
}
