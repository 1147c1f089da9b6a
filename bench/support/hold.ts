import { longestHold } from "@/e2e/fixtures/probe";
import { TOKEN } from "@/lib/testing/classroom";
import { median } from "./statistics";

const RUNS = 5;
/** For as long as one request holds the server, every other person's stream stands still. */
const MOST_HELD_MS = 100;

/**
 * Asks for `path` five times and prints a row: the answer's size and time, and for how long it held the server at a
 * stretch. The benchmark fails if any of the five held it too long. The site must run with `PROBED`.
 */
export async function reportHold(
  name: string,
  url: string,
  path: string | ((run: number) => string),
  init: RequestInit = {},
): Promise<void> {
  const [holds, times]: [number[], number[]] = [[], []];
  let bytes = 0;
  const ask = async (): Promise<void> => {
    const start = performance.now();
    const response = await fetch(url + (typeof path === "string" ? path : path(times.length)), {
      headers: { authorization: `Bearer ${TOKEN}` },
      ...init,
    });
    if (!response.ok) throw new Error(`${name} was refused: ${await response.text()}`);
    bytes = (await response.arrayBuffer()).byteLength;
    times.push(performance.now() - start);
  };
  for (let run = 0; run < RUNS; run++) holds.push(await longestHold(url, ask));
  const longest = Math.max(...holds);
  console.log(
    `  ${name}: ${(bytes / 1024).toFixed(0)} KB in ${median(times).toFixed(0)} ms, held for ${longest.toFixed(0)} ms at most`,
  );
  if (longest > MOST_HELD_MS) process.exitCode = 1;
}
