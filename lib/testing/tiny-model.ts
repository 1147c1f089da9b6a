import { AppError, oneOf } from "@/lib/errors";
import { CATALOGUE, type ModelSpec } from "@/lib/model/embedded/catalogue";
import { convertCheckpoint } from "@/lib/model/embedded/convert/smollm";
import { DEFAULT_HUB, hubFrom } from "@/lib/model/embedded/hub";
import { ModelStore } from "@/lib/model/embedded/store";

export const TINY_MODEL_ID = CATALOGUE.tiny.id;

export type TinyModel = { file: string; reason?: undefined } | { file?: undefined; reason: string };

export function skipLoudly(tests: string, reason: string): void {
  const rule = "!".repeat(78);
  process.stderr.write(`\n${rule}\nSKIPPED: ${tests}\n${reason}\n${rule}\n\n`);
}

/** Gives a model's GGUF file, in the usual models folder unless it is the user's own. */
export function obtainModel(spec: ModelSpec): Promise<string> {
  const store = new ModelStore(process.env, async () => hubFrom(process.env) ?? DEFAULT_HUB, convertCheckpoint);
  return store.obtain(spec, { signal: new AbortController().signal, report() {} });
}

/**
 * Puts the real tiny model in the usual models folder, where a site started with
 * SOULSCOPE_EMBEDDED_MODEL=TINY_MODEL_ID finds it. Where it cannot be downloaded, says so loudly and gives the reason.
 */
export async function getTinyModel(tests: string): Promise<TinyModel> {
  try {
    return { file: await obtainModel(CATALOGUE.tiny) };
  } catch (error) {
    // A bad checksum or a failed conversion may be our own fault, and must fail the tests.
    if (!(error instanceof AppError && oneOf("hub_refused", "hub_unreachable", "disk_full", "read_only")(error)))
      throw error;
    skipLoudly(tests, `The real tiny model is missing. ${error.message}`);
    return { reason: error.message };
  }
}
