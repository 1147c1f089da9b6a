import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { copyText } from "@/lib/client/clipboard";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { Button, IconButton } from "./button";

/** An icon alone, or a labelled button when it has a `caption`. */
export function CopyButton({ text, caption }: { text: string; caption?: string }): ReactNode {
  const t = useText(commonText);
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  const shared = {
    small: true,
    icon: copied ? Check : Copy,
    onClick: () => copyText(text).then(() => setCopied(true)),
  };
  if (caption) return <Button {...shared}>{caption}</Button>;
  return <IconButton {...shared} label={copied ? t.copied : t.copy} />;
}
