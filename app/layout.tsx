import type { Metadata, Viewport } from "next";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { PhraseScripts } from "@/components/shell/phrase-scripts";
import type { Actor } from "@/lib/actor";
import { LOCALE_COOKIE, languageTag, parseTheme, SIDEBAR_COOKIE, THEME_COOKIE } from "@/lib/client/appearance";
import { parseLocale } from "@/lib/text/locale";
import "./globals.css";

export const metadata: Metadata = {
  title: "Soulscope",
  description: "Chat with a persona written in Markdown, and see what that file does.",
  icons: "/icon.svg",
};

export const viewport: Viewport = { width: "device-width", initialScale: 1, interactiveWidget: "resizes-content" };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const [jar, request] = await Promise.all([cookies(), headers()]);
  const locale = parseLocale(jar.get(LOCALE_COOKIE)?.value ?? request.get("accept-language"));
  const theme = parseTheme(jar.get(THEME_COOKIE)?.value);
  const collapsed = jar.get(SIDEBAR_COOKIE)?.value === "collapsed";
  const actor: Actor | null = JSON.parse(request.get("x-soulscope-actor") ?? "null");
  return (
    <html lang={languageTag(locale)} data-theme={theme} data-actor={actor?.id}>
      <body>
        <AppShell initialLocale={locale} initialTheme={theme} initiallyCollapsed={collapsed} actor={actor}>
          {children}
        </AppShell>
        <PhraseScripts locale={locale} />
      </body>
    </html>
  );
}
