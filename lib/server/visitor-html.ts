import { inLocale, type Locale } from "@/lib/text/locale";
import { FILES_PATH } from "./visitor-files";

export interface Shell {
  locale: Locale;
  title: string;
  /** Shown in place of the chat. */
  refusal?: string;
  status?: number;
  /** The sites that may show it in a frame. */
  origins?: string[];
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function policy(origins: string[]): string {
  return [
    "default-src 'none'",
    ...["script", "style", "font", "connect"].map((kind) => `${kind}-src 'self'`),
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    `frame-ancestors ${origins.join(" ") || "'none'"}`,
  ].join("; ");
}

/** It holds the persona's name and nothing more. The script asks for the rest. */
export function visitorHtml({ locale, title, refusal, status = 200, origins = [] }: Shell): Response {
  const needsScript = inLocale(["Turn on JavaScript to chat.", "请启用 JavaScript 后再对话。"], locale);
  const body = refusal
    ? `<main class="plain"><h1>${escaped(title)}</h1><p>${escaped(refusal)}</p></main>`
    : `<noscript><p class="plain">${needsScript}</p></noscript>`;
  const html = `<!doctype html>
<html lang="${inLocale(["en", "zh-CN"], locale)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<title>${escaped(title)}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${FILES_PATH}page.css">
<script src="${FILES_PATH}page.js" defer></script>
<body>${body}</body>
</html>`;
  const headers = { "content-type": "text/html; charset=utf-8", "content-security-policy": policy(origins) };
  return new Response(html, { status, headers });
}
