export const COMMANDS = ["reset", "soul"] as const;
export type Command = (typeof COMMANDS)[number];

/** A command is the whole input, with or without its slash, in any case and at any width. */
export function parseCommand(input: string): Command | undefined {
  const word = input.trim().normalize("NFKC").toLowerCase().replace(/^\//, "");
  return COMMANDS.find((command) => command === word);
}
