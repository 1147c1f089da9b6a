import { homedir } from "node:os";
import path from "node:path";
import type { Sampling } from "@/lib/model/types";
import type { Quantization } from "./convert/quantize";
import { badModelName } from "./errors";
import type { EmbeddedModelInfo } from "./types";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface HubFile {
  name: string;
  bytes?: number;
  sha256?: string;
}

export interface HubSource {
  repository: string;
  revision: string;
  /** A GGUF, or safetensors to convert. When absent, one is picked from the repository's listing. */
  weights?: HubFile;
  /** The checksums of a checkpoint's other files, by name, so that a mirror cannot change them. */
  checksums?: Record<string, string>;
  /** What a checkpoint is converted to. Q8_0 when absent. */
  quantization?: Quantization;
}

export interface ModelSpec extends Pick<EmbeddedModelInfo, "id" | "name" | "role"> {
  source: HubSource | { path: string };
  maxTokens: number;
  /** The least memory that a machine must have to run it. */
  memoryBytes?: number;
  /** A file in `judge-adapter/`, trained for this model. */
  judgeAdapter?: string;
}

export type Catalogue = Record<"default" | "better" | "fallback" | "tiny", ModelSpec>;

const REPLY_LIMIT = 2048;

const SMOLLM_TOKENIZER = {
  "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
  "tokenizer_config.json": "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
};

/** From each publisher's model card. Qwen's are those for thinking off, with the penalty for its GGUF files. */
const PUBLISHED_SAMPLING: [family: RegExp, sampling: Sampling][] = [
  [/^Qwen3-/i, { temperature: 0.7, top_p: 0.8, top_k: 20, presence_penalty: 1.5 }],
  [/^SmolLM2-/i, { temperature: 0.2, top_p: 0.9 }],
];

/** Goes by name, so that an unlisted model of a known family gets them too. */
export function publishedSampling(name: string): Sampling {
  return PUBLISHED_SAMPLING.find(([family]) => family.test(name))?.[1] ?? {};
}

export const CATALOGUE: Catalogue = {
  default: {
    id: "Qwen/Qwen3-1.7B-GGUF",
    name: "Qwen3-1.7B",
    role: "default",
    maxTokens: REPLY_LIMIT,
    memoryBytes: 3.5e9,
    source: {
      repository: "Qwen/Qwen3-1.7B-GGUF",
      revision: "90862c4b9d2787eaed51d12237eafdfe7c5f6077",
      weights: {
        name: "Qwen3-1.7B-Q8_0.gguf",
        bytes: 1_834_426_016,
        sha256: "061b54daade076b5d3362dac252678d17da8c68f07560be70818cace6590cb1a",
      },
    },
  },
  better: {
    id: "Qwen/Qwen3-4B-GGUF",
    name: "Qwen3-4B",
    role: "better",
    maxTokens: REPLY_LIMIT,
    memoryBytes: 5e9,
    source: {
      repository: "Qwen/Qwen3-4B-GGUF",
      revision: "bc640142c66e1fdd12af0bd68f40445458f3869b",
      weights: {
        name: "Qwen3-4B-Q4_K_M.gguf",
        bytes: 2_497_280_256,
        sha256: "7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5",
      },
    },
  },
  fallback: {
    id: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    name: "SmolLM2-1.7B",
    role: "fallback",
    judgeAdapter: "smollm2-1.7b.gguf",
    maxTokens: REPLY_LIMIT,
    memoryBytes: 3e9,
    source: {
      repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
      revision: "31b70e2e869a7173562077fd711b654946d38674",
      weights: {
        name: "model.safetensors",
        bytes: 3_422_777_952,
        sha256: "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
      },
      checksums: {
        ...SMOLLM_TOKENIZER,
        "config.json": "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea",
      },
      quantization: "q4_0",
    },
  },
  tiny: {
    id: "HuggingFaceTB/SmolLM2-135M-Instruct",
    name: "SmolLM2-135M",
    role: "tiny",
    // It often runs on.
    maxTokens: 256,
    source: {
      repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
      revision: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
      weights: {
        name: "model.safetensors",
        bytes: 269_060_552,
        sha256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
      },
      checksums: {
        ...SMOLLM_TOKENIZER,
        "config.json": "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
      },
    },
  },
};

const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:\/((?:\w[\w.+-]*\/)*\w[\w.+-]*\.gguf))?$/i;

/** Takes a listed model's id or name, `owner/repository`, `owner/repository/file.gguf`, or a GGUF's path. */
export function resolveModel(given: string, catalogue: Catalogue): ModelSpec {
  // Windows' "Copy as path" adds quotes.
  const id = given.trim().replace(/^"(.*)"$/, "$1");
  const listed = Object.values(catalogue).find((spec) =>
    [spec.id, spec.name].some((known) => known.toLowerCase() === id.toLowerCase()),
  );
  if (listed) return listed;

  const custom = { role: "custom", name: path.basename(id).replace(/[.-]gguf$/i, ""), maxTokens: REPLY_LIMIT } as const;
  const [, repository, file] = HUB_NAME.exec(id) ?? [];
  if (repository && !/\.gguf$/i.test(repository)) {
    return { ...custom, id, source: { repository, revision: "main", weights: file ? { name: file } : undefined } };
  }
  if (/^\w{2,}:\/\//.test(id) || !(path.isAbsolute(id) || /\.gguf$/i.test(id))) throw badModelName(id);
  const absolute = path.resolve(id.replace(/^~(?=[/\\])/, homedir));
  return { ...custom, id: absolute, source: { path: absolute } };
}

export function modelsFolder(env: Environment): string {
  if (env.SOULSCOPE_MODELS) return path.resolve(env.SOULSCOPE_MODELS);
  let cache = env.XDG_CACHE_HOME || path.join(homedir(), ".cache");
  if (process.platform === "darwin") cache = path.join(homedir(), "Library", "Caches");
  if (process.platform === "win32") cache = env.LOCALAPPDATA || path.join(homedir(), "AppData", "Local");
  return path.join(cache, "soulscope", "models");
}

/** Each hub model has a folder of its own. The file's name carries the version of that folder's layout. */
export function modelPath(spec: ModelSpec, folder: string): string {
  return "path" in spec.source ? spec.source.path : path.join(folder, spec.id.replaceAll("/", "--"), "model-v1.gguf");
}
