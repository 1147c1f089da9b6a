import { AppError } from "@/lib/errors";
import type { Access } from "@/lib/http/access";
import { liveRelease } from "@/lib/publish/page";
import type { WidgetConfig } from "@/lib/publish/page-state";
import { notPublished } from "@/lib/publish/publications";
import { inLocale, type Locale } from "@/lib/text/locale";
import type { App } from "./app";
import type { Handler } from "./dispatch";
import { localeOf, textResponse } from "./responses";
import { forStranger } from "./stranger-errors";
import { FILES_PATH, readBuilt, SCRIPT_TYPE, visitorFiles } from "./visitor-files";
import { visitorHtml } from "./visitor-html";

/** An unpublished widget is a script too, since only a script can say why in the site's console. */
async function widgetScript({ db, options }: App, id: string, locale: Locale): Promise<Response> {
  const live = await liveRelease(db, id).catch((error: unknown) => {
    if (!(error instanceof AppError && error.code === "not_published")) throw error;
  });
  const config: WidgetConfig = { name: live?.release.name ?? "", origins: live?.settings.origins ?? null, locale };
  const code = await readBuilt(options.packageRoot, "widget.js");
  return new Response(`((WIDGET_CONFIG) => {\n${code}})(${JSON.stringify(config)});\n`, {
    headers: { "content-type": SCRIPT_TYPE, "cross-origin-resource-policy": "cross-origin" },
  });
}

function refusal(thrown: unknown, locale: Locale): Response {
  const error = forStranger(thrown);
  const { message } = error.toWire(locale);
  // Under a refused Host the stylesheet would be refused too.
  if (error.code === "foreign_host") return textResponse(message, error.status);
  const title = inLocale(["Not available", "暂不可用"], locale);
  return visitorHtml({ locale, title, refusal: message, status: error.status });
}

/** Answers everything under /p/, and never rejects. It does not ask who is there: the owner gets a visitor's page. */
export function visitorPages(app: App, access: Access): Handler {
  const files = visitorFiles(app.options.packageRoot);

  async function answer(request: Request, locale: Locale): Promise<Response> {
    // For its check of the Host. Any site may ask, and none is allowed to read the answer.
    access.foreignOrigin(request);
    if (request.method !== "GET" && request.method !== "HEAD")
      return new Response(null, { status: 405, headers: { allow: "GET, HEAD" } });
    const { pathname } = new URL(request.url);
    const file = pathname.startsWith(FILES_PATH) && (await files(request, pathname.slice(FILES_PATH.length)));
    if (file) return file;
    const [, id, rest] = /^\/p\/(\w+)(\/|\/widget\.js)?$/.exec(pathname) ?? [];
    if (!id) throw notPublished();
    if (rest === "/widget.js") return widgetScript(app, id, locale);
    const { release, settings } = await liveRelease(app.db, id);
    return visitorHtml({ locale, title: release.name, origins: settings.origins });
  }

  return async (request) => {
    const locale = localeOf(request);
    const response = await answer(request, locale).catch((error: unknown) => refusal(error, locale));
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    response.headers.set("x-content-type-options", "nosniff");
    response.headers.set("x-robots-tag", "noindex, nofollow");
    // The address is all that keeps strangers out, so a link in a reply must not carry it away.
    response.headers.set("referrer-policy", "same-origin");
    return response;
  };
}
