import { AppError, type ErrorCode, messageOf } from "@/lib/errors";
import { proxyFaultIn } from "@/lib/http/proxy/faults";
import type { Bilingual } from "@/lib/text/locale";

function failure(code: ErrorCode, status: number, text: Bilingual, cause?: unknown): AppError {
  return new AppError(code, status, text, { cause });
}

const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;

export const badModelName = (id: string): AppError =>
  failure("model_name", 400, [
    `"${id}" does not name a model. Give owner/repository, owner/repository/file.gguf, or the path of a .gguf file.`,
    `“${id}”不是模型名称。请填写 owner/repository、owner/repository/file.gguf，或 .gguf 文件的路径。`,
  ]);

export const fileUnreadable = (file: string, cause: unknown): AppError =>
  failure("model_file_missing", 400, [
    `The model file ${file} cannot be read (${messageOf(cause)}). Correct the path, or choose another model.`,
    `无法读取模型文件 ${file}（${messageOf(cause)}）。请更正路径，或另选一个模型。`,
  ]);

export const needsGguf = (name: string): AppError =>
  failure("model_needs_gguf", 400, [
    `${name} is not a GGUF model, and only SmolLM2 checkpoints can be converted. Choose a single-file GGUF build of it.`,
    `${name} 不是 GGUF 模型，而只有 SmolLM2 的权重可以转换。请选择它的单文件 GGUF 版本。`,
  ]);

export const hubRefused = (host: string, name: string, status: number): AppError =>
  failure("hub_refused", 502, [
    `${host} refused ${name} (HTTP ${status}). Choose another model, or a mirror (HF_ENDPOINT) that has it.`,
    `${host} 拒绝提供 ${name}（HTTP ${status}）。请另选模型，或改用提供它的镜像（HF_ENDPOINT）。`,
  ]);

export function hubUnreachable(host: string, cause: unknown): AppError {
  const ofProxy = proxyFaultIn(cause)?.text;
  if (ofProxy)
    return failure("hub_unreachable", 502, [`The download failed. ${ofProxy[0]}`, `下载失败。${ofProxy[1]}`]);
  const reason = messageOf((cause instanceof Error && cause.cause) || cause) || messageOf(cause);
  const text: Bilingual = [
    `The download from ${host} failed (${reason}). Retry to resume it, or use a mirror (HF_ENDPOINT), a local file or a provider.`,
    `从 ${host} 下载失败（${reason}）。可重试以续传，或改用镜像（HF_ENDPOINT）、本地文件或模型服务商。`,
  ];
  return failure("hub_unreachable", 502, text, cause);
}

export const badChecksum = (name: string): AppError =>
  failure("model_checksum", 502, [
    `The download of ${name} does not match its checksum, so it was deleted. Retry, or use another mirror (HF_ENDPOINT).`,
    `下载的 ${name} 与校验和不符，已删除。请重试，或改用其他镜像（HF_ENDPOINT）。`,
  ]);

export const cancelled = (): AppError =>
  failure("download_cancelled", 409, [
    "The model's download was cancelled. Retry to resume it.",
    "模型下载已取消。重试即可续传。",
  ]);

export const diskShort = (name: string, folder: string): AppError =>
  failure("disk_full", 507, [
    `There is no room for ${name} in ${folder}. Free some space, or set SOULSCOPE_MODELS to a folder on another disk.`,
    `${folder} 的空间不足以存放 ${name}。请腾出空间，或把 SOULSCOPE_MODELS 设为其他磁盘上的文件夹。`,
  ]);

export const folderUnusable = (folder: string, cause: unknown): AppError =>
  failure("read_only", 500, [
    `Models cannot be stored in ${folder} (${messageOf(cause)}). Set SOULSCOPE_MODELS to a writable folder.`,
    `无法把模型存入 ${folder}（${messageOf(cause)}）。请把 SOULSCOPE_MODELS 设为可写的文件夹。`,
  ]);

export function memoryShort(name: string, needed?: number): AppError {
  const amount = needed ? ` (${gigabytes(needed)})` : "";
  return failure("memory_short", 507, [
    `There is not enough memory for ${name}${amount}. Choose a smaller model or a provider.`,
    `内存不足以运行 ${name}${amount}。请选择更小的模型或模型服务商。`,
  ]);
}

export const runtimeMissing = (reason: string): AppError =>
  failure("runtime_missing", 503, [
    `The embedded model needs node-llama-cpp, which did not load (${reason}). Run "npm install --include=optional", or use a provider.`,
    `内置模型需要 node-llama-cpp，但它未能加载（${reason}）。请运行“npm install --include=optional”，或改用模型服务商。`,
  ]);

export const modelDamaged = (file: string, reason: string): AppError =>
  failure("model_damaged", 500, [
    `${file} is damaged or of an unsupported kind (${reason}). Delete the model in Settings and download it again, or choose another.`,
    `${file} 已损坏或类型不受支持（${reason}）。请在设置中删除该模型后重新下载，或另选一个。`,
  ]);

export function modelStopped(cause?: unknown): AppError {
  const text: Bilingual = [
    "The embedded model has stopped. Retry to start it again.",
    "内置模型已停止。重试即可重新启动。",
  ];
  return failure("model_stopped", 503, text, cause);
}

export const fixedByEnvironment = (): AppError =>
  failure("model_fixed", 409, [
    "SOULSCOPE_EMBEDDED_MODEL names the model. Unset it and restart to choose one here.",
    "模型已由 SOULSCOPE_EMBEDDED_MODEL 指定。请取消该变量并重启，再在此选择。",
  ]);

export const mirrorFixed = (): AppError =>
  failure("model_fixed", 409, [
    "HF_ENDPOINT names the mirror. Change it there, or unset it and restart to set one here.",
    "镜像已由 HF_ENDPOINT 指定。请在那里修改，或取消该变量并重启后再在此设置。",
  ]);

export const conversionStopped = (name: string, reason: string): AppError =>
  failure("model_stopped", 503, [
    `Converting ${name} stopped half way (${reason}). The download is kept; retry to convert it again.`,
    `${name} 的转换中途停止（${reason}）。已下载的文件仍在，重试即可重新转换。`,
  ]);

export const badMirror = (): AppError =>
  failure("bad_base_url", 400, [
    "A mirror is an http or https address with no password or query, such as https://mirror.example.com.",
    "镜像必须是不含密码和查询参数的 http 或 https 地址，例如 https://mirror.example.com。",
  ]);
