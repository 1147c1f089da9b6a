import type { TurnEvent } from "@/lib/agent/events";
import type { Watch } from "@/lib/lab/caller";
import type { Runner } from "@/lib/lab/runner";

const PROGRESS_MS = 1000;

/** Starts a run and waits for its end, with its progress on stderr. Ctrl+C cancels it. Gives its id. */
export async function followRun(
  runner: Runner,
  unit: string,
  start: (watch: Watch) => Promise<string>,
): Promise<string> {
  let download = "";
  const id = await start((event: TurnEvent) => {
    const isDownload = event.type === "status" && event.phase === "download";
    download = isDownload ? `, downloading ${event.model}: ${((100 * event.received) / event.total).toFixed(0)}%` : "";
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => runner.cancel(id));

  let shown = "";
  const show = async (): Promise<void> => {
    const { done, total } = (await runner.store.get(id)).progress;
    const line = `${done}/${total} ${unit}${download}`;
    if (line !== shown) process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
    shown = line;
  };
  const ticker = setInterval(show, PROGRESS_MS);
  await runner.ended(id);
  clearInterval(ticker);
  await show();
  if (process.stderr.isTTY) console.error();
  return id;
}
