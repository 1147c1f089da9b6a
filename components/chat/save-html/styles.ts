import { offline } from "@/lib/client/api";

const FONT_FACE = /@font-face\s*\{[^}]*\}/g;

function fontKey(family: string, weight: string, style: string): string {
  const name = /KaTeX_\w+/.exec(family)?.[0];
  return [name, /bold|[6-9]00/.test(weight), style.includes("italic")].join();
}

/** The faces of KaTeX that the formulas under `host` are set in. Text does well enough in the reader's own fonts. */
export function fontsUsedIn(host: HTMLElement): string[] {
  return Array.from(host.querySelectorAll(".katex-html span"))
    .filter((span) => span.firstChild instanceof Text)
    .flatMap((span) => {
      const { fontFamily, fontWeight, fontStyle } = getComputedStyle(span);
      // Where a family has no such face, the browser slants or thickens its plain one.
      return [fontKey(fontFamily, fontWeight, fontStyle), fontKey(fontFamily, "", "")];
    });
}

/** The page has loaded all of these, so they come from the browser's cache. */
async function get(url: string | URL): Promise<Response> {
  const response = await fetch(url, { cache: "force-cache" }).catch(() => undefined);
  if (!response?.ok) throw offline();
  return response;
}

async function embed(face: string, sheetUrl: string, fonts: ReadonlySet<string>): Promise<string> {
  const value = (name: string): string => new RegExp(`font-${name}:([^;}]*)`).exec(face)?.[1] ?? "";
  const [family, weight, style] = [value("family"), value("weight"), value("style")];
  const path = /url\(["']?([^)"']+\.woff2[^)"']*)/.exec(face)?.[1];
  if (!path || !family.includes("KaTeX") || !fonts.has(fontKey(family, weight, style))) return "";
  // A formula can still be read in another font.
  const font = await get(new URL(path, sheetUrl)).catch(() => undefined);
  if (!font) return "";
  const bytes = Array.from(new Uint8Array(await font.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return face.replace(/src:[^;}]*/, `src:url(data:font/woff2;base64,${btoa(bytes.join(""))})`);
}

/** The page's own stylesheets, so that the file looks as the chat does, with `fonts` inside and no other. */
export async function standaloneStyles(fonts: ReadonlySet<string>): Promise<string> {
  const urls = new Set(
    Array.from(document.styleSheets).flatMap(({ href }) => (href?.startsWith(location.origin) ? href : [])),
  );
  const sheets = Array.from(urls, async (url) => {
    const css = await (await get(url)).text();
    const faces = await Promise.all((css.match(FONT_FACE) ?? []).map((face) => embed(face, url, fonts)));
    return css.replace(FONT_FACE, "") + faces.join("");
  });
  return (await Promise.all(sheets)).join("\n");
}
