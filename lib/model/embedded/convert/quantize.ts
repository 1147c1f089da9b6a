/** llama.cpp's two simplest formats: each block of 32 values is a half-precision scale and 32 small integers. */
export const BLOCK_VALUES = 32;
export const BLOCK_BYTES = { q8_0: 34, q4_0: 18 };

export type Quantization = keyof typeof BLOCK_BYTES;

/** A BF16 value is the upper half of a 32-bit float. */
export function widen(halves: Uint16Array): Float32Array {
  return new Float32Array(Uint32Array.from(halves, (bits) => bits << 16).buffer);
}

/** Every BF16 value, by its bits. Looking one up is quicker than widening it. */
const VALUES = widen(Uint16Array.from({ length: 1 << 16 }, (_, bits) => bits));

/** The half-precision bits of a number that is not negative. */
function toHalf(value: number): number {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  return Math.min(0x7bff, ((exponent + 14) << 10) + Math.round(value * 2 ** (10 - exponent)));
}

/** A block's scale depends on its largest magnitude alone, so each is worked out once. */
const scalesFor = (divisor: number): Uint16Array =>
  Uint16Array.from(VALUES.subarray(0, 0x8000), (largest) => toHalf(largest / divisor));

const SCALES = { q8_0: scalesFor(127), q4_0: scalesFor(8) };

// These loops run billions of times. They use literals and arguments, since the bundler makes constants into variables
// that must be read anew, and they do not branch, since signs are random. 0x8000 is the sign, and 0x7fff the magnitude.

/** The bits of the value farthest from zero. Without their sign, floats sort as their bits do. */
function extreme(halves: Uint16Array, start: number): number {
  let best = 0;
  for (let i = 0; i < 32; i++) {
    const bits = halves[start + i] as number;
    // The magnitude leads, the earlier of two equals wins, and the sign rides along.
    const lead = (((bits & 0x7fff) << 6) | ((31 - i) << 1) | (bits >> 15)) - best;
    best += lead & ~(lead >> 31);
  }
  return (best >> 6) | ((best & 1) << 15);
}

function quantizeQ8(halves: Uint16Array, values: Float32Array, scales: Uint16Array, output: Buffer): void {
  for (let start = 0, at = 0; start < halves.length; start += 32, at += 34) {
    const largest = extreme(halves, start) & 0x7fff;
    if (largest === 0) continue;
    output.writeUInt16LE(scales[largest] as number, at);
    // A hair over, so that an exact half is rounded away from zero despite the reciprocal's own error.
    const factor = (127 / (values[largest] as number)) * (1 + 1e-12);
    for (let i = 0; i < 32; i++) {
      output[at + 2 + i] = (((values[halves[start + i] as number] as number) * factor + 128.5) | 0) - 128;
    }
  }
}

/** The extreme value becomes -8, the longer end of the range. A byte holds value i and value i + 16. */
function quantizeQ4(halves: Uint16Array, values: Float32Array, scales: Uint16Array, output: Buffer): void {
  for (let start = 0, at = 0; start < halves.length; start += 32, at += 18) {
    const bits = extreme(halves, start);
    output.writeUInt16LE((scales[bits & 0x7fff] as number) | (~bits & 0x8000), at);
    const factor = bits & 0x7fff ? -8 / (values[bits] as number) : 0;
    for (let i = 0; i < 16; i++) {
      const low = ((values[halves[start + i] as number] as number) * factor + 8.5) | 0;
      const high = ((values[halves[start + i + 16] as number] as number) * factor + 8.5) | 0;
      // The opposite extreme comes out as 16, which must be 15.
      output[at + 2 + i] = (low - (low >> 4)) | ((high - (high >> 4)) << 4);
    }
  }
}

/** Takes BF16 values, as their bits. */
export function quantize(halves: Uint16Array, type: Quantization): Buffer {
  const output = Buffer.alloc((halves.length / BLOCK_VALUES) * BLOCK_BYTES[type]);
  (type === "q8_0" ? quantizeQ8 : quantizeQ4)(halves, VALUES, SCALES[type], output);
  return output;
}
