import type { Bilingual } from "@/lib/text/locale";
import { listOf, noteOn, recordOf, textOf } from "./values";

/** The spec spells it with one d, and some programs do not. */
const IN_THE_FILE = /^(?:embedd?ed:\/\/|__asset:)/i;

export const isDataUrl = (uri: string): boolean => /^data:/i.test(uri);

/** The name of the entry in a CHARX file that an address points at. */
export function entryNameOf(uri: string): string | undefined {
  return IN_THE_FILE.test(uri) ? uri.replace(IN_THE_FILE, "") : undefined;
}

interface Assets {
  icon?: string;
  /** The card's fields about pictures, less all that is too large to keep or would point at nothing. */
  kept: Record<string, unknown>;
  notes: Bilingual[];
}

export function readAssets(data: Record<string, unknown>): Assets {
  const assets = listOf(data.assets).map(recordOf);
  const icons = assets.filter(({ type }) => type === "icon");
  const main = icons.find(({ name }) => name === "main") ?? icons[0];
  const isLost = ({ uri }: Record<string, unknown>): boolean => isDataUrl(textOf(uri)) || IN_THE_FILE.test(textOf(uri));
  const lost = assets.filter((asset) => asset !== main && isLost(asset)).length;
  const avatar = textOf(data.avatar);
  return {
    icon: isDataUrl(avatar) ? avatar : main && textOf(main.uri),
    kept: {
      ...(assets.length > 0 && { assets: assets.filter((asset) => !isLost(asset)) }),
      ...(isDataUrl(avatar) && { avatar: null }),
    },
    notes: noteOn(lost ? [String(lost)] : [], [
      "Other pictures and sounds in the card",
      "角色卡里的其他图片和声音个数",
    ]),
  };
}
