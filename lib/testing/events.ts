/** Reads a whole response of server-sent events. */
export async function readEvents(response: Response | Promise<Response>) {
  const lines = (await (await response).text()).split("\n").filter((line) => line.startsWith("data: {"));
  return lines.map((line) => JSON.parse(line.slice("data: ".length)));
}

/** `count` rounds, of which the last is only its question: u1 a1 … uN. */
export function conversation(count: number, padding = "") {
  return Array.from({ length: count }, (_, index) => [
    { role: "user" as const, content: `u${index + 1}${padding}` },
    { role: "assistant" as const, content: `a${index + 1}${padding}` },
  ])
    .flat()
    .slice(0, -1);
}
