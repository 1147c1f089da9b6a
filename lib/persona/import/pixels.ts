import { deflateSync, inflateSync } from "node:zlib";
import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { chunksOf, fromChunks, isPng } from "./png";

export const MAX_MEGAPIXELS = 17;

/** Four bytes for each pixel: red, green, blue and alpha. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

export function isJpeg(bytes: Buffer): boolean {
  return bytes.toString("hex", 0, 3) === "ffd8ff";
}

/** pngjs would unpack an interlaced picture without any limit, so it is handed only data that was measured. */
function decodePng(bytes: Buffer): Pixels | "large" {
  const chunks = [...chunksOf(bytes)];
  const first = (type: string) => chunks.find((chunk) => chunk.type === type) ?? [];
  const header = chunks.find(({ type }) => type === "IHDR")?.data ?? Buffer.alloc(0);
  const [width, height, depth] = [header.readUInt32BE(0), header.readUInt32BE(4), header.readUInt8(8)];
  if (width * height > MAX_MEGAPIXELS * 1e6) return "large";
  const packed = Buffer.concat(chunks.flatMap(({ type, data }) => (type === "IDAT" ? data : [])));
  const channels = [1, 0, 3, 1, 2, 0, 4][header.readUInt8(9)] ?? 0;
  const least = Math.ceil((width * height * channels * Math.min(depth, 16)) / 8);
  // Each row of each pass adds a filter's byte, and may end in a part of one.
  const rows = inflateSync(packed, { maxOutputLength: least + 4 * height + 64 });
  if (least === 0 || rows.length < least + height) throw new Error("the picture is cut short");
  const data = deflateSync(rows, { level: 0 });
  const needed = [first("IHDR"), first("PLTE"), first("tRNS"), { type: "IDAT", data }];
  return PNG.sync.read(fromChunks([...needed.flat(), { type: "IEND", data: Buffer.alloc(0) }]), { checkCRC: false });
}

export function decodePicture(bytes: Buffer): Pixels | "large" | "damaged" | "unknown" {
  try {
    if (isPng(bytes)) return decodePng(bytes);
    if (!isJpeg(bytes)) return "unknown";
    const pixels = jpeg.decode(bytes, { useTArray: true, maxResolutionInMP: MAX_MEGAPIXELS, maxMemoryUsageInMB: 512 });
    return pixels.data.length > 0 ? pixels : "damaged";
  } catch (error) {
    return /limit exceeded/.test(String(error)) ? "large" : "damaged";
  }
}

/** A square of at most `most` pixels a side. Of a tall picture it takes the upper part, where the face usually is. */
export function toSquare({ width, height, data }: Pixels, most: number): Pixels {
  const side = Math.min(width, height);
  const [left, top] = [Math.floor((width - side) / 2), Math.floor((height - side) / 6)];
  const size = Math.min(side, most);
  const edge = (at: number): number => Math.floor((at * side) / size);
  const square = new Uint8Array(size * size * 4);
  for (let cell = 0; cell < size * size; cell++) {
    const [column, row] = [cell % size, Math.floor(cell / size)];
    let [red, green, blue, alpha, count] = [0, 0, 0, 0, 0];
    for (let y = top + edge(row); y < top + edge(row + 1); y++) {
      const end = (y * width + left + edge(column + 1)) * 4;
      for (let at = (y * width + left + edge(column)) * 4; at < end; at += 4, count++) {
        // Weighted, or the hidden colour of clear pixels would tint the outline.
        const weight = data[at + 3] ?? 0;
        red += (data[at] ?? 0) * weight;
        green += (data[at + 1] ?? 0) * weight;
        blue += (data[at + 2] ?? 0) * weight;
        alpha += weight;
      }
    }
    if (alpha > 0) square.set([red / alpha, green / alpha, blue / alpha, alpha / count].map(Math.round), cell * 4);
  }
  return { width: size, height: size, data: square };
}

/** Made from the pixels alone, so nothing else that the first file held comes along. */
export function toDataUrl({ width, height, data }: Pixels): string {
  const isOpaque = data.every((byte, at) => at % 4 !== 3 || byte >= 250);
  if (isOpaque) return `data:image/jpeg;base64,${jpeg.encode({ width, height, data }, 85).data.toString("base64")}`;
  const png = Object.assign(new PNG({ width, height }), { data: Buffer.from(data) });
  return `data:image/png;base64,${PNG.sync.write(png).toString("base64")}`;
}
