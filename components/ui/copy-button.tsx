import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { copyText } from "@/lib/client/clipboard";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { Button, IconButton } from "./button";

/** An icon alone, or a labelled button when it has a `caption`. `plain` is the word alone. */
export function CopyButton({ text, caption, plain }: { text: string; caption?: string; plain?: boolean }): ReactNode {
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
  if (plain)
    return (
      <Button small look="quiet" onClick={shared.onClick}>
        {copied ? t.copied : t.copy}
      </Button>
    );
  if (caption) return <Button {...shared}>{caption}</Button>;
  return <IconButton {...shared} label={copied ? t.copied : t.copy} />;
}
