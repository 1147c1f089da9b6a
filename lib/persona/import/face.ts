import type { Bilingual } from "@/lib/text/locale";
import { entryNameOf, isDataUrl } from "./card-assets";
import { decodePicture, MAX_MEGAPIXELS, toDataUrl, toSquare } from "./pixels";
import type { Found } from "./types";

// A face lives in the persona's `avatar`, so that it goes wherever the file goes. That is why it must be small.

export const FACE_PIXELS = 128;
export const MAX_WEBP_KB = 64;
/** In one file. Each picture can take a second to decode. */
export const MAX_FACES = 8;

const REASONS = {
  large: [`it has over ${MAX_MEGAPIXELS} million pixels`, `超过 ${MAX_MEGAPIXELS * 100} 万像素`],
  damaged: ["it is missing or damaged", "缺失或已损坏"],
  unknown: ["it is not a PNG, JPEG or WebP", "不是 PNG、JPEG 或 WebP"],
  webp: [`a WebP may have up to ${MAX_WEBP_KB} KB`, `WebP 最大为 ${MAX_WEBP_KB} KB`],
  many: [`only ${MAX_FACES} are read from one file`, `每个文件只读取 ${MAX_FACES} 张`],
} satisfies Record<string, Bilingual>;

type Face = { avatar: string } | { reason: keyof typeof REASONS };

const WEBP_PICTURE = ["VP8X", "VP8 ", "VP8L", "ALPH", "ANIM", "ANMF"];
/** In VP8X, the flags that announce a colour profile, EXIF and XMP. */
const WEBP_EXTRAS = 0b0010_1100;

/** We have no decoder for WebP, so a small one is kept, with only the chunks that draw it. */
function bareWebp(bytes: Buffer): Face {
  const parts = [bytes.subarray(0, 12)];
  for (let at = 12; at + 8 <= bytes.length; ) {
    const length = bytes.readUInt32LE(at + 4);
    if (at + 8 + length > bytes.length) return { reason: "damaged" };
    const end = at + 8 + length + (length % 2);
    if (WEBP_PICTURE.includes(bytes.toString("latin1", at, at + 4))) parts.push(bytes.subarray(at, end));
    at = end;
  }
  const bare = Buffer.concat(parts);
  if (bare.length <= 20) return { reason: "damaged" };
  if (bare.length > MAX_WEBP_KB * 1024) return { reason: "webp" };
  bare.writeUInt32LE(bare.length - 8, 4);
  if (bare.toString("latin1", 12, 16) === "VP8X") bare.writeUInt8(bare.readUInt8(20) & ~WEBP_EXTRAS, 20);
  return { avatar: `data:image/webp;base64,${bare.toString("base64")}` };
}

function toFace(bytes: Buffer): Face {
  if (/^RIFF.{4}WEBP/s.test(bytes.toString("latin1", 0, 12))) return bareWebp(bytes);
  const pixels = decodePicture(bytes);
  return typeof pixels === "string" ? { reason: pixels } : { avatar: toDataUrl(toSquare(pixels, FACE_PIXELS)) };
}

/** Gives each card its picture as its avatar, or a note that says why not. One with no picture is returned as it is. */
export function withFaces(found: readonly Found[], pictureAt?: (icon?: string) => Buffer | undefined): Found[] {
  let room = MAX_FACES;
  return found.map((entry) => {
    const { icon = "" } = entry;
    const isNamed = isDataUrl(icon) || entryNameOf(icon) !== undefined;
    if (!isNamed && !pictureAt) return entry;
    const read = () => (isDataUrl(icon) ? Buffer.from(icon.slice(icon.indexOf(",") + 1), "base64") : pictureAt?.(icon));
    const bytes = room-- > 0 ? read() : undefined;
    if (!bytes && !isNamed && room >= 0) return entry;
    const face: Face = bytes ? toFace(bytes) : { reason: room < 0 ? "many" : "damaged" };
    if ("avatar" in face) return { ...entry, front: { ...entry.front, ...face } };
    const [english, chinese] = REASONS[face.reason];
    return { ...entry, leftOut: [...entry.leftOut, [`The picture: ${english}`, `图片：${chinese}`]] };
  });
}
