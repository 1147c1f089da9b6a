import { mkdir, open, rename, rm, statfs } from "node:fs/promises";
import path from "node:path";
import { AppError, systemCode } from "@/lib/errors";
import type { StatusEvent } from "@/lib/model/status";
import { type Environment, type HubSource, type ModelSpec, modelPath, modelsFolder } from "./catalogue";
import type { Converter } from "./child";
import { download, partialPath, sizeOf } from "./download";
import { diskShort, fileUnreadable, folderUnusable, needsGguf } from "./errors";
import { describeWeights, fileUrl } from "./hub";
import type { Progress } from "./job";
import { withLock } from "./lock";
import { timeLeft } from "./time-left";
import type { EmbeddedModelInfo } from "./types";

const CHECKPOINT_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"];
/** A checkpoint and its converted copy lie side by side for a moment. */
const CONVERSION_ROOM = { q8_0: 1.6, q4_0: 1.35 };

export async function assertGguf(file: string, name: string = file): Promise<void> {
  const magic = Buffer.alloc(4);
  try {
    const handle = await open(file);
    await handle.read(magic, 0, 4, 0).finally(() => handle.close());
  } catch (cause) {
    throw fileUnreadable(file, cause);
  }
  if (magic.toString() !== "GGUF") throw needsGguf(name);
}

/** The models folder: what is in it, and how a model gets there. */
export class ModelStore {
  private readonly folder: string;

  constructor(
    env: Environment,
    private readonly findHub: () => Promise<string>,
    private readonly convert: Converter,
  ) {
    this.folder = modelsFolder(env);
  }

  async describe(spec: ModelSpec): Promise<EmbeddedModelInfo> {
    const { id, name, role, source } = spec;
    const size = await sizeOf(modelPath(spec, this.folder));
    const hub = "path" in source ? null : source;
    return { id, name, role, bytes: hub?.weights?.bytes ?? (size || null), ready: size > 0, removable: hub !== null };
  }

  /** Returns the path of the model's GGUF, after downloading and converting it if need be. */
  async obtain(spec: ModelSpec, progress: Progress): Promise<string> {
    const { source } = spec;
    const target = modelPath(spec, this.folder);
    if ("path" in source) return assertGguf(target).then(() => target);
    if (await sizeOf(target)) return target;

    const downloading = downloadStatus(spec);
    const onWait = async (): Promise<void> => {
      const received = await sizeOf(partialPath(weightsPath(target)));
      progress.report(downloading(received, source.weights?.bytes ?? 0));
    };
    try {
      await mkdir(this.folder, { recursive: true });
      await withLock(lockPath(target), { signal: progress.signal, onWait }, async () => {
        if (!(await sizeOf(target))) await this.fetch(spec, source, progress);
      });
    } catch (error) {
      const code = error instanceof AppError ? undefined : systemCode(error);
      if (code === "ENOSPC" || code === "EDQUOT") {
        await rm(workPath(target), { recursive: true, force: true });
        throw diskShort(spec.name, this.folder);
      }
      throw code ? folderUnusable(this.folder, error) : error;
    }
    return target;
  }

  /** Never touches a user's own file. */
  async remove(spec: ModelSpec): Promise<void> {
    if ("path" in spec.source) return;
    const target = modelPath(spec, this.folder);
    await mkdir(this.folder, { recursive: true });
    await withLock(lockPath(target), {}, () => rm(path.dirname(target), { recursive: true, force: true }));
  }

  private async fetch(spec: ModelSpec, source: HubSource, { signal, report }: Progress): Promise<void> {
    const target = modelPath(spec, this.folder);
    const [work, weights] = [workPath(target), weightsPath(target)];
    const hub = await this.findHub();
    const { quantization = "q8_0" } = source;
    const downloading = downloadStatus(spec);
    const file = await describeWeights(hub, source, signal);
    const convert = file.name.endsWith(".safetensors");
    await mkdir(work, { recursive: true });

    if (!(await sizeOf(weights))) {
      const needed =
        (file.bytes ?? 0) * (convert ? CONVERSION_ROOM[quantization] : 1) - (await sizeOf(partialPath(weights)));
      const disk = await statfs(work).catch(() => null);
      if (disk && disk.bavail * disk.bsize < needed) throw diskShort(spec.name, this.folder);
      await download({
        url: fileUrl(hub, source, file.name),
        file,
        label: convert ? spec.name : file.name,
        target: weights,
        signal,
        onProgress: (received, total) => report(downloading(received, total)),
        onVerify: () => report({ type: "status", phase: "verify", model: spec.name }),
      });
    }
    const gguf = convert ? path.join(work, "converted") : weights;
    if (convert) {
      for (const name of CHECKPOINT_FILES) {
        const part = { name, sha256: source.checksums?.[name] };
        const label = `${spec.name} (${name})`;
        await download({ url: fileUrl(hub, source, name), file: part, label, target: path.join(work, name), signal });
      }
      const converting = (done: number, total: number): void =>
        report({ type: "status", phase: "convert", model: spec.name, percent: Math.floor((100 * done) / total) });
      converting(0, 1);
      await this.convert({ name: spec.name, folder: work, weights, target: gguf, quantization }, converting, signal);
    }
    try {
      await assertGguf(gguf, spec.id);
      await rename(gguf, target);
    } finally {
      await rm(work, { recursive: true, force: true });
    }
  }
}

const lockPath = (target: string): string => `${path.dirname(target)}.lock`;
const workPath = (target: string): string => path.join(path.dirname(target), "download");
const weightsPath = (target: string): string => path.join(workPath(target), "weights");

function downloadStatus({ name: model }: ModelSpec): (received: number, total: number) => StatusEvent {
  const estimate = timeLeft();
  return (received, total) => {
    return { type: "status", phase: "download", model, received, total, secondsLeft: estimate(received, total) };
  };
}
