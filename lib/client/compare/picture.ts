import { domToBlob } from "modern-screenshot";

const COLUMN_WIDTH = 540;
/** Browsers refuse a taller canvas. */
const MAX_PIXELS_HIGH = 16_000;

const toDataUrl = (blob: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });

/** The faces that the page has loaded. The library's own search adds a style element, which our policy refuses. */
async function embeddedFonts(): Promise<string> {
  const unquoted = (family: string): string => family.replace(/["']/g, "");
  const loaded = [...document.fonts].flatMap(({ status, family }) => (status === "loaded" ? unquoted(family) : []));
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const faces = rules
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .filter(({ style }) => loaded.includes(unquoted(style.getPropertyValue("font-family"))))
    .map(async ({ cssText, parentStyleSheet }) => {
      const [source, path] = /src: *url\("([^"]+)"\)[^;]*/.exec(cssText) ?? [];
      if (!source || !path || path.startsWith("data:")) return cssText;
      const file = await fetch(new URL(path, parentStyleSheet?.href ?? location.href));
      return cssText.replace(source, `src: url("${await toDataUrl(await file.blob())}")`);
    });
  // Offline, the picture falls back on the system's faces.
  const settled = await Promise.allSettled(faces);
  return settled.map((face) => (face.status === "fulfilled" ? face.value : "")).join("\n") || " ";
}

/** Copies of the rows, off screen and side by side whatever the screen's width, without their controls or "Why this?". */
function layOut(rows: readonly Element[], caption: string): HTMLElement {
  const columns = Math.max(...rows.map((row) => row.querySelectorAll("[data-testid=cell]").length));
  const sheet = Object.assign(document.createElement("div"), { id: "comparison-picture", inert: true });
  sheet.style.width = `${columns * COLUMN_WIDTH}px`;
  sheet.append(
    ...rows.map((row) => row.cloneNode(true)),
    Object.assign(document.createElement("footer"), { textContent: caption }),
  );
  for (const control of sheet.querySelectorAll("button:not([data-pictured]), [data-not-pictured]")) control.remove();
  for (const frame of sheet.querySelectorAll("[data-beside]")) frame.removeAttribute("data-beside");
  return document.body.appendChild(sheet);
}

/** Undefined where they are too long for one picture. */
export async function drawRows(rows: readonly Element[], caption: string): Promise<Blob | undefined> {
  const sheet = layOut(rows, caption);
  try {
    const scale = Math.min(2, MAX_PIXELS_HIGH / sheet.offsetHeight);
    if (scale < 1) return undefined;
    const font = { cssText: await embeddedFonts() };
    return await domToBlob(sheet, { scale, font, style: { position: "static" }, features: { copyScrollbar: false } });
  } finally {
    sheet.remove();
  }
}
