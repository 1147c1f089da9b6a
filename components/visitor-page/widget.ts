import type { WidgetConfig } from "@/lib/publish/page-state";
import { inLocale } from "@/lib/text/locale";
import { button, el, icon } from "./dom";
import { ESCAPE, OPENED, READY } from "./frame-words";
import { CHAT, CLOSE } from "./icons";
import { PHONE, WIDGET_STYLE } from "./widget-style";

declare const WIDGET_CONFIG: WidgetConfig;

/** A refused frame loads too, and tells nobody. Ours says that it is ready before it has loaded. */
const READY_MS = 500;

const { name, origins, locale } = WIDGET_CONFIG;
const say = (english: string, chinese: string): string => inLocale([english, chinese], locale);
const warn = (english: string, chinese: string): void => console.warn(`Soulscope: ${say(english, chinese)}`);

function mount(page: URL): void {
  if (document.querySelector(`soulscope-widget[data-page="${page.pathname}"]`)) return;
  const title = say(`Chat with ${name}`, `与 ${name} 对话`);
  const named = (label: string) => ({ "aria-label": label, title: label });
  const toggle = (): void => (panel.open ? panel.close() : open());
  const launcher = button({ class: "launcher", "aria-expanded": "false", ...named(title) }, toggle, icon(CHAT));
  const closer = button({ class: "close", ...named(say("Close", "关闭")) }, toggle, icon(CLOSE));
  const status = el("p", { role: "status" });
  const panel = el("dialog", { "aria-label": title }, status, closer);
  let frame: HTMLIFrameElement | undefined;

  function fail(): void {
    frame?.remove();
    frame = undefined;
    status.textContent = say("This chat is not available now.", "对话现在不可用。");
    warn(
      `${page} could not be shown. It may be unpublished or out of reach, this site may be unlisted, or the site's own policy may not allow the frame.`,
      `无法显示 ${page}。可能是已下线、无法连接、本网站不在允许的列表里，或本网站的安全策略不允许这个框架。`,
    );
  }
  function load(): void {
    const own = el("iframe", { src: page.href, title, allow: "clipboard-write", class: "waiting" });
    const check = (): unknown => frame === own && own.className && fail();
    own.addEventListener("load", () => setTimeout(check, READY_MS));
    status.hidden = false;
    status.textContent = say("Loading…", "加载中…");
    frame = own;
    panel.prepend(own);
  }
  function enter(): void {
    if (!panel.open || !status.hidden) return;
    frame?.focus();
    frame?.contentWindow?.postMessage(OPENED, page.origin);
  }
  function open(): void {
    if (!frame) load();
    // Where it covers the site, the site must be out of the keyboard's reach too.
    if (matchMedia(PHONE).matches) panel.showModal();
    else panel.show();
    launcher.setAttribute("aria-expanded", "true");
    enter();
  }

  panel.addEventListener("close", () => {
    if (panel.open) return;
    launcher.setAttribute("aria-expanded", "false");
    launcher.focus();
  });
  addEventListener("message", ({ source, origin, data }) => {
    if (!frame || source !== frame.contentWindow || origin !== page.origin) return;
    if (data === ESCAPE) panel.close();
    if (data !== READY) return;
    frame.className = "";
    status.hidden = true;
    enter();
  });
  const root = el("div", { class: "root", lang: say("en", "zh-CN") }, launcher, panel);
  root.addEventListener("keydown", ({ key }) => key === "Escape" && panel.close());

  const host = document.createElement("soulscope-widget");
  host.dataset.page = page.pathname;
  const shadow = host.attachShadow({ mode: "open" });
  // Unlike a style element, this passes a site's Content-Security-Policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(WIDGET_STYLE);
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(root);
  // Beside the body, so that neither its layout nor a transform on it counts the widget in.
  document.documentElement.append(host);
}

function start(): void {
  const script = document.currentScript;
  if (!(script instanceof HTMLScriptElement)) return;
  const page = new URL(script.src.replace(/\/widget\.js([?#].*)?$/, ""));
  // Only a courtesy: the page's frame-ancestors is what refuses a site. A hidden ancestor is given as "null".
  const ancestors = Array.from(location.ancestorOrigins ?? []).filter((origin) => origin !== "null");
  const unlisted = [location.origin, ...ancestors].find((origin) => !origins?.includes(origin));
  if (!origins)
    warn(`Nothing is published at ${page}, so its widget is not shown.`, `${page} 没有发布，因此不显示网页挂件。`);
  else if (unlisted) {
    warn(
      `The widget is not shown, because ${unlisted} is not a listed site. The author can list it where the persona is published.`,
      `${unlisted} 不在允许的网站列表里，因此不显示网页挂件。作者可以在人设的发布设置里添加该网站。`,
    );
  } else if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => mount(page));
  else mount(page);
}

start();
