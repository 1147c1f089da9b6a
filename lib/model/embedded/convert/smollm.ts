import { type FileHandle, open } from "node:fs/promises";
import { systemCode } from "@/lib/http/errors";
import { needsGguf } from "../errors";
import { encodeHeader, padding, quantizeQ8, type TensorInfo, tensorBytes } from "./gguf";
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
  signal: AbortSignal;
}

function describeTensor({ name, shape }: StoredTensor): TensorInfo {
  const [, layer, part = ""] = /^model\.(?:layers\.(\d+)\.)?(.+)\.weight$/.exec(name) ?? [];
  if (!TENSOR_NAMES[part]) throw new RangeError(`Unknown tensor ${name}.`);
  const prefix = layer ? `blk.${layer}.` : "";
  return { name: `${prefix}${TENSOR_NAMES[part]}.weight`, shape, type: shape.length === 1 ? "f32" : "q8_0" };
}

/** llama.cpp rotates neighbouring rows of a head, where transformers pairs row i with row i + d/2. */
function interleaveHalves(head: Float32Array, width: number): Float32Array {
  const rows = head.length / width;
  const output = new Float32Array(head.length);
  for (let row = 0; row < rows; row++) {
    const from = (row >> 1) + (row % 2) * (rows / 2);
    output.set(head.subarray(from * width, (from + 1) * width), row * width);
  }
  return output;
}

/** One head's rows at a time: the unit of interleaving, and small enough to keep the event loop free. */
async function* encodeTensor(input: FileHandle, tensor: StoredTensor, headSize: number): AsyncGenerator<Uint8Array> {
  const [rows = 0, width] = tensor.shape;
  if (width === undefined) yield new Uint8Array((await readValues(input, tensor, 0, rows)).buffer);
  else {
    for (let row = 0; row < rows; row += headSize) {
      const values = await readValues(input, tensor, row * width, Math.min(headSize, rows - row) * width);
      yield quantizeQ8(/[qk]_proj/.test(tensor.name) ? interleaveHalves(values, width) : values);
    }
  }
  yield new Uint8Array(padding(tensorBytes(describeTensor(tensor))));
}

/** Turns a SmolLM2 checkpoint into a Q8_0 GGUF. */
export async function convertCheckpoint({ name, folder, weights, target, signal }: Conversion): Promise<void> {
  const input = await open(weights);
  let output: FileHandle | undefined;
  try {
    const { metadata, headSize } = await readMetadata(name, folder);
    const tensors = await listTensors(input);
    output = await open(target, "w");
    await output.appendFile(encodeHeader(metadata, tensors.map(describeTensor)));
    for (const tensor of tensors) {
      signal.throwIfAborted();
      for await (const bytes of encodeTensor(input, tensor, headSize)) await output.appendFile(bytes);
    }
    await output.sync();
  } catch (error) {
    throw systemCode(error) ? error : needsGguf(name);
  } finally {
    await Promise.all([input.close(), output?.close()]);
  }
}
