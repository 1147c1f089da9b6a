import { AppError, messageOf } from "@/lib/errors";
import { DownloadFailed, type WorkerMessage } from "./messages";
import { readFile } from "./read-file";
import { readerFailed } from "./refusals";

const send = (message: WorkerMessage): void => self.postMessage(message);

function refusal(file: File, error: unknown): WorkerMessage {
  if (error instanceof DownloadFailed) return { type: "offline" };
  const { code, status, text } = error instanceof AppError ? error : readerFailed(file.name, messageOf(error));
  return { type: "refused", code, status, text };
}

async function loadCMap(name: string): Promise<Uint8Array> {
  const response = await fetch(`/readers/cmaps/${name}.bcmap`);
  if (!response.ok) throw new DownloadFailed();
  return new Uint8Array(await response.arrayBuffer());
}

self.onmessage = ({ data: file }: MessageEvent<File>) => {
  send({ type: "started" });
  readFile(file, loadCMap).then(
    (reading) => send({ type: "read", reading }),
    (error) => send(refusal(file, error)),
  );
};
