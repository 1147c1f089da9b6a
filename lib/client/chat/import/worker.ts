import { messageOf } from "@/lib/errors";
import type { Locale } from "@/lib/text/locale";
import { type Batch, readExport } from "./read-export";

/** A file starts the reading. Each message, that one too, asks for one batch. */
export type Ask = { file: File; locale: Locale } | null;
export type Answer = Batch | { failure: string };

let batches: AsyncGenerator<Batch, void> | undefined;

self.onmessage = async ({ data }: MessageEvent<Ask>) => {
  if (data) batches = readExport(data.file, data.locale);
  try {
    self.postMessage((await batches?.next())?.value);
  } catch (error) {
    self.postMessage({ failure: messageOf(error) } satisfies Answer);
  }
};
