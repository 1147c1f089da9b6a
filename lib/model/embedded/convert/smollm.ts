import { type FileHandle, open } from "node:fs/promises";
import { systemCode } from "@/lib/errors";
import { needsGguf } from "../errors";
import { encodeHeader, padding, type TensorInfo, tensorBytes } from "./gguf";
import { type Quantization, quantize, widen } from "./quantize";
import { listTensors, readValues, type StoredTensor } from "./safetensors";
import { readMetadata } from "./smollm-metadata";

const TENSOR_NAMES: Record<string, string> = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

export interface Conversion {
  name: string;
  /** Holds config.json, tokenizer.json and tokenizer_config.json. */
  folder: string;
  weights: string;
  target: string;
  quantization: Quantization;
}

/** Heads in one read and one write: a few megabytes. */
const HEADS_AT_ONCE = 8;

function describeTensor({ name, shape }: StoredTensor, quantization: Quantization): TensorInfo {
  const [, layer, part = ""] = /^model\.(?:layers\.(\d+)\.)?(.+)\.weight$/.exec(name) ?? [];
  if (!TENSOR_NAMES[part]) throw new RangeError(`Unknown tensor ${name}.`);
  const prefix = layer ? `blk.${layer}.` : "";
  // The embedding is the output layer too, where four bits would cost the most.
  const type = shape.length === 1 ? "f32" : layer ? quantization : "q8_0";
  return { name: `${prefix}${TENSOR_NAMES[part]}.weight`, shape, type };
}

/** llama.cpp rotates neighbouring rows of a head, where transformers pairs row i with row i + d/2. */
function interleaveHalves(heads: Uint16Array, width: number, headSize: number): Uint16Array {
  const output = new Uint16Array(heads.length);
  for (let row = 0; row < heads.length / width; row++) {
    const inHead = row % headSize;
    const from = row - inHead + (inHead >> 1) + (inHead % 2) * (headSize / 2);
    output.set(heads.subarray(from * width, (from + 1) * width), row * width);
  }
  return output;
}

async function* encodeTensor(
  input: FileHandle,
  tensor: StoredTensor,
  info: TensorInfo,
  headSize: number,
): AsyncGenerator<Uint8Array> {
  const [rows = 0, width = 1] = tensor.shape;
  const step = headSize * HEADS_AT_ONCE;
  for (let row = 0; row < rows; row += step) {
    const values = await readValues(input, tensor, row * width, Math.min(step, rows - row) * width);
    if (info.type === "f32") yield new Uint8Array(widen(values).buffer);
    else yield quantize(/[qk]_proj/.test(tensor.name) ? interleaveHalves(values, width, headSize) : values, info.type);
  }
  yield new Uint8Array(padding(tensorBytes(info)));
}

/** Turns a SmolLM2 checkpoint into a GGUF. Progress is in bytes of that file. */
export async function convertCheckpoint(
  { name, folder, weights, target, quantization }: Conversion,
  onProgress: (written: number, total: number) => void,
): Promise<void> {
  const input = await open(weights);
  let output: FileHandle | undefined;
  try {
    const { metadata, headSize } = await readMetadata(name, folder, quantization);
    const tensors = (await listTensors(input)).map((stored) => ({
      stored,
      info: describeTensor(stored, quantization),
    }));
    const infos = tensors.map(({ info }) => info);
    const total = infos.reduce((sum, info) => sum + tensorBytes(info), 0);
    output = await open(target, "w");
    await output.appendFile(encodeHeader(metadata, infos));
    let written = 0;
    for (const { stored, info } of tensors) {
      for await (const bytes of encodeTensor(input, stored, info, headSize)) await output.appendFile(bytes);
      written += tensorBytes(info);
      onProgress(written, total);
    }
    await output.sync();
  } catch (error) {
    throw systemCode(error) ? error : needsGguf(name);
  } finally {
    await Promise.all([input.close(), output?.close()]);
  }
}
