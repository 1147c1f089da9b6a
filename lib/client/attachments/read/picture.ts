import { imageDimensionsFromData } from "image-dimensions";
import type { Bilingual } from "@/lib/text/locale";
import { headOf, type PictureFormat } from "./kinds";
import { MAX_PIXELS, MAX_SIDE, MAX_URL_LENGTH } from "./limits";
import type { Reading } from "./messages";
import { damaged, tooManyPixels } from "./refusals";
import { undecodable } from "./unsupported";

interface Size {
  width: number;
  height: number;
}

/** Base64 makes four characters of three bytes, after "data:image/jpeg;base64,". */
const MAX_BYTES = Math.floor((MAX_URL_LENGTH - 30) / 4) * 3;
/** Some browsers have no decoder for these, so a failure need not be the file's fault. */
const RARE: PictureFormat[] = ["HEIC", "TIFF", "AVIF"];

function bitmapSize(bytes: Uint8Array): Size | undefined {
  if (bytes.length < 26) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  // The oldest header has 16-bit sizes. In the others, a negative height means rows from the top.
  if (view.getUint32(14, true) === 12) return { width: view.getUint16(18, true), height: view.getUint16(20, true) };
  return { width: view.getInt32(18, true), height: Math.abs(view.getInt32(22, true)) };
}

function requireFewPixels(name: string, size: Size | undefined): void {
  if (size && size.width * size.height > MAX_PIXELS) throw tooManyPixels(name, size.width, size.height);
}

/** On white, since many models drop transparency, and then see black text on black. */
function draw(picture: ImageBitmap, side: number): OffscreenCanvas {
  const scale = Math.min(1, side / Math.max(picture.width, picture.height));
  const scaled = (length: number): number => Math.max(1, Math.round(length * scale));
  const canvas = new OffscreenCanvas(scaled(picture.width), scaled(picture.height));
  const context = canvas.getContext("2d");
  if (!context) throw new Error("no canvas");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** PNG keeps a screenshot's text sharp. A photo shows by being many times smaller as a JPEG. */
async function encode(canvas: OffscreenCanvas, format: PictureFormat): Promise<Blob> {
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
  const png = format === "JPEG" ? undefined : await canvas.convertToBlob({ type: "image/png" });
  if (png && png.size <= Math.min(MAX_BYTES, jpeg.size * 3)) return png;
  return jpeg.size <= MAX_BYTES ? jpeg : canvas.convertToBlob({ type: "image/jpeg", quality: 0.7 });
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

function noteOn(bytes: Uint8Array, from: Size, to: Size): Bilingual | undefined {
  if (/^(GIF.*NETSCAPE2\.0|RIFF.{26}ANIM|.PNG.*acTL|.{4}ftypavis)/s.test(headOf(bytes)))
    return ["Only the first frame of this animation is sent.", "只会发送动图的第一帧。"];
  if (to.width > from.width / 2 || Math.min(to.width, to.height) > MAX_SIDE / 4) return undefined;
  return [
    `It was scaled down to ${to.width} × ${to.height} pixels, where small text is lost. Crop it into parts to keep that.`,
    `图片已缩小到 ${to.width} × ${to.height} 像素，小字会看不清。如需保留，请裁成几张再添加。`,
  ];
}

/** Draws the picture anew, turned as its EXIF says. Only pixels are kept, so its location and the rest are gone. */
export async function readPicture(
  name: string,
  bytes: Uint8Array<ArrayBuffer>,
  format: PictureFormat,
): Promise<Reading> {
  requireFewPixels(name, format === "BMP" ? bitmapSize(bytes) : imageDimensionsFromData(bytes));
  const blob = new Blob([bytes], { type: `image/${format.toLowerCase()}` });
  const picture = await createImageBitmap(blob).catch((cause: unknown) =>
    Promise.reject(RARE.includes(format) ? undecodable(name, format) : damaged(name, cause)),
  );
  requireFewPixels(name, picture);
  for (let side = Math.min(MAX_SIDE, Math.max(picture.width, picture.height)); ; side *= 0.8) {
    const canvas = draw(picture, side);
    const encoded = await encode(canvas, format);
    if (encoded.size > MAX_BYTES) continue;
    const { width, height } = canvas;
    const note = noteOn(bytes, picture, canvas);
    const attachment = { kind: "picture", name, url: await dataUrl(encoded), width, height } as const;
    return { attachment, ...(note && { note }) };
  }
}
