const SVG = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!doctype svg[^>]*>\s*)?<svg\b/i;
const DOCUMENT = /^\s*(?:<!doctype html|<html\b)/i;

/** Centres a drawing, and shrinks it to the window. */
const SVG_STYLE =
  "<style>body{margin:0;min-height:100vh;display:flex}body>svg{margin:auto;max-width:100%;max-height:100vh}</style>";

/** Without one, shrinking a drawing crops it. */
function withViewBox(tag: string): string {
  const [width, height] = ["width", "height"].map(
    (name) => new RegExp(`\\s${name}=["']([\\d.]+)(?:px)?["']`).exec(tag)?.[1],
  );
  return width && height && !/\sviewBox=/i.test(tag) ? `<svg viewBox="0 0 ${width} ${height}"${tag.slice(4)}` : tag;
}

/** The page that previews a fence, if it holds HTML or SVG. */
export function pageOf(language: string, code: string): string | undefined {
  const isHtml = /^x?html?$/.test(language);
  if (!isHtml && !/^(?:svg|xml|)$/.test(language)) return undefined;
  if (language === "svg" || SVG.test(code)) return SVG_STYLE + code.replace(/<svg\b[^>]{0,2000}/i, withViewBox);
  return isHtml || DOCUMENT.test(code) ? code : undefined;
}

/** Only there can a page with scripts be kept from WebRTC and from preconnecting. No feature test tells. */
export function holdsScripts(userAgent: string): boolean {
  return Number(/Chrome\/(\d+)/.exec(userAgent)?.[1]) >= 152;
}

export const hasScripts = (page: string): boolean => /<script|\son[a-z]+\s*=|javascript:/i.test(page);

/** Without scripts, only these tags could still reach a host. A tag's name has one spelling, but for its case. */
export const withoutHints = (page: string): string => page.replace(/<(?=link|i?frame)/gi, "<inert-");
