"use client";

import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { isChatPath } from "@/lib/client/chat/address";
import { PACKS, packAddress } from "@/lib/client/phrase-packs";
import type { Locale } from "@/lib/text/locale";

/** For the page that the tab opened on. Not async: they must run before the data that follows brings it to life. */
export function PhraseScripts({ locale }: { locale: Locale }): ReactNode {
  const packs = isChatPath(usePathname()) ? PACKS.slice(0, 1) : PACKS;
  const [addresses] = useState(packs.flatMap((pack) => packAddress(locale, pack) ?? []));
  return addresses.map((address) => <script key={address} src={address} />);
}
