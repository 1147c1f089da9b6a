import type { FileHandle } from "node:fs/promises";
import { z } from "zod";

const MAX_HEADER_BYTES = 16 * 1024 * 1024;

const entry = z.object({
  dtype: z.literal("BF16"),
  shape: z.array(z.int().positive()).min(1).max(2),
  data_offsets: z.tuple([z.int(), z.int()]),
});

export interface StoredTensor {
  name: string;
  shape: number[];
  /** Where its values begin in the file. */
  position: number;
}

async function readExactly(file: FileHandle, into: NodeJS.ArrayBufferView, position: number): Promise<void> {
  const { bytesRead } = await file.read(into, 0, into.byteLength, position);
  if (bytesRead < into.byteLength) throw new RangeError("The checkpoint ends early.");
}

export async function listTensors(file: FileHandle): Promise<StoredTensor[]> {
  const prefix = Buffer.alloc(8);
  await readExactly(file, prefix, 0);
  const header = Buffer.alloc(Math.min(Number(prefix.readBigUInt64LE()), MAX_HEADER_BYTES));
  await readExactly(file, header, prefix.length);
  return Object.entries(JSON.parse(header.toString()))
    .filter(([name]) => name !== "__metadata__")
    .map(([name, value]) => {
      const { shape, data_offsets } = entry.parse(value);
      return { name, shape, position: prefix.length + header.length + data_offsets[0] };
    });
}

/** BF16 values, as their bits. */
export async function readValues(
  file: FileHandle,
  tensor: StoredTensor,
  start: number,
  count: number,
): Promise<Uint16Array> {
  const halves = new Uint16Array(count);
  await readExactly(file, halves, tensor.position + start * 2);
  return halves;
}
