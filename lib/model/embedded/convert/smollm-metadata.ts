import { readFile } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import type { Metadata } from "./gguf";
import type { Quantization } from "./quantize";

const VOCABULARY_SIZE = 49_152;
const TOKEN_TYPE = { normal: 1, control: 3 };
const FILE_TYPE = { q4_0: 2, q8_0: 7 };

/** The literals are what makes a checkpoint a SmolLM2. */
const configSchema = z.object({
  model_type: z.literal("llama"),
  vocab_size: z.literal(VOCABULARY_SIZE),
  tie_word_embeddings: z.literal(true),
  rope_scaling: z.null().optional(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  max_position_embeddings: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  num_hidden_layers: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.int(),
  eos_token_id: z.int(),
});

const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string() })),
  model: z.object({ vocab: z.record(z.string(), z.int()), merges: z.array(z.string()) }),
});

export async function readMetadata(
  name: string,
  folder: string,
  quantization: Quantization,
): Promise<{ metadata: Metadata; headSize: number }> {
  const read = async <T>(file: string, schema: z.ZodType<T>): Promise<T> =>
    schema.parse(JSON.parse(await readFile(path.join(folder, file), "utf8")));
  const config = await read("config.json", configSchema);
  const tokenizer = await read("tokenizer.json", tokenizerSchema);
  const { chat_template } = await read("tokenizer_config.json", z.object({ chat_template: z.string() }));

  const tokens = new Array<string>(VOCABULARY_SIZE).fill("");
  const types = new Int32Array(VOCABULARY_SIZE).fill(TOKEN_TYPE.normal);
  for (const [token, id] of Object.entries(tokenizer.model.vocab)) tokens[id] = token;
  for (const { id, content } of tokenizer.added_tokens) {
    tokens[id] = content;
    types[id] = TOKEN_TYPE.control;
  }
  const headSize = config.hidden_size / config.num_attention_heads;
  const metadata: Metadata = {
    "general.architecture": "llama",
    "general.name": name,
    "general.file_type": { u32: FILE_TYPE[quantization] },
    "general.quantization_version": { u32: 2 },
    "llama.vocab_size": { u32: VOCABULARY_SIZE },
    "llama.context_length": { u32: config.max_position_embeddings },
    "llama.embedding_length": { u32: config.hidden_size },
    "llama.feed_forward_length": { u32: config.intermediate_size },
    "llama.block_count": { u32: config.num_hidden_layers },
    "llama.attention.head_count": { u32: config.num_attention_heads },
    "llama.attention.head_count_kv": { u32: config.num_key_value_heads },
    "llama.attention.layer_norm_rms_epsilon": { f32: config.rms_norm_eps },
    "llama.rope.dimension_count": { u32: headSize },
    "llama.rope.freq_base": { f32: config.rope_theta },
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "smollm",
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": types,
    "tokenizer.ggml.merges": tokenizer.model.merges,
    "tokenizer.ggml.bos_token_id": { u32: config.bos_token_id },
    "tokenizer.ggml.eos_token_id": { u32: config.eos_token_id },
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.ggml.add_space_prefix": false,
    "tokenizer.chat_template": chat_template,
  };
  return { metadata, headSize };
}
