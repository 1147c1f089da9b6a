import { BLOCK_BYTES, BLOCK_VALUES } from "./quantize";

/** The parts of GGUF version 3 that a converted checkpoint needs. */
export const ALIGNMENT = 32;

const VALUE_TYPE = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };
const TENSOR_TYPE = { f32: 0, q4_0: 2, q8_0: 8 };

export type Metadata = Record<string, string | boolean | { u32: number } | { f32: number } | string[] | Int32Array>;

export interface TensorInfo {
  name: string;
  /** Outermost first, as in PyTorch. */
  shape: number[];
  type: keyof typeof TENSOR_TYPE;
}

export const padding = (bytes: number): number => (ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT;

export function tensorBytes({ shape, type }: TensorInfo): number {
  const values = shape.reduce((product, size) => product * size, 1);
  return type === "f32" ? values * 4 : (values / BLOCK_VALUES) * BLOCK_BYTES[type];
}

class Writer {
  private buffer = Buffer.alloc(1 << 16);
  private length = 0;

  private put(bytes: number, write: (buffer: Buffer, at: number) => void): this {
    if (this.length + bytes > this.buffer.length) this.buffer = Buffer.concat([this.buffer], 2 * (this.length + bytes));
    write(this.buffer, this.length);
    this.length += bytes;
    return this;
  }

  u32(value: number): this {
    return this.put(4, (buffer, at) => buffer.writeUInt32LE(value >>> 0, at));
  }

  u64(value: number): this {
    return this.u32(value % 2 ** 32).u32(Math.floor(value / 2 ** 32));
  }

  raw(text: string): this {
    return this.put(Buffer.byteLength(text), (buffer, at) => buffer.write(text, at));
  }

  string(text: string): this {
    return this.u64(Buffer.byteLength(text)).raw(text);
  }

  value(value: Metadata[string]): void {
    if (typeof value === "string") this.u32(VALUE_TYPE.string).string(value);
    else if (typeof value === "boolean") this.u32(VALUE_TYPE.bool).raw(value ? "\x01" : "\x00");
    else if ("u32" in value) this.u32(VALUE_TYPE.u32).u32(value.u32);
    else if ("f32" in value) this.u32(VALUE_TYPE.f32).put(4, (buffer, at) => buffer.writeFloatLE(value.f32, at));
    else {
      this.u32(VALUE_TYPE.array).u32(Array.isArray(value) ? VALUE_TYPE.string : VALUE_TYPE.i32);
      this.u64(value.length);
      for (const item of value) typeof item === "string" ? this.string(item) : this.u32(item);
    }
  }

  aligned(): Buffer {
    return Buffer.concat([this.buffer.subarray(0, this.length)], this.length + padding(this.length));
  }
}

/** The tensors' data must follow in the same order, each padded to the alignment. */
export function encodeHeader(metadata: Metadata, tensors: TensorInfo[]): Buffer {
  const entries = Object.entries(metadata);
  const writer = new Writer().raw("GGUF").u32(3).u64(tensors.length).u64(entries.length);
  for (const [key, value] of entries) writer.string(key).value(value);
  let offset = 0;
  for (const tensor of tensors) {
    writer.string(tensor.name).u32(tensor.shape.length);
    for (const size of tensor.shape.toReversed()) writer.u64(size);
    writer.u32(TENSOR_TYPE[tensor.type]).u64(offset);
    offset += tensorBytes(tensor) + padding(tensorBytes(tensor));
  }
  return writer.aligned();
}
