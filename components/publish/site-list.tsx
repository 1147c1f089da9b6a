import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { changeOrigins } from "@/lib/client/queries/publications";
import { toast, toastError } from "@/lib/client/toasts";
import { publishText } from "@/lib/client/translations/publish";
import type { PublicationView } from "@/lib/publish/types";

export function SiteList({ view: { id, settings } }: { view: PublicationView }): ReactNode {
  const t = useText(publishText);
  const [typed, setTyped] = useState("");
  const add = (text: string): Promise<void> => changeOrigins(id, (sites) => [...sites, ...text.split(/[\s,，、]+/)]);
  const adding = useMutation({
    mutationFn: add,
    onSuccess: (_, sent) => setTyped((now) => (now === sent ? "" : now)),
  });
  const remove = async (site: string): Promise<void> => {
    await changeOrigins(id, (sites) => sites.filter((other) => other !== site));
    toast(t.siteRemoved(site), () => add(site));
  };
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (typed.trim() && !adding.isPending) adding.mutate(typed);
      }}
    >
      <Field label={t.site} hint={settings.origins.length > 0 ? t.siteHint : t.noSites}>
        {(control) => (
          <>
            {" "}
            <ul className="flex flex-wrap gap-1.5 empty:hidden">
              {settings.origins.map((site) => (
                <li
                  key={site}
                  className="flex min-w-0 items-center rounded-lg border bg-raised pl-2.5 font-mono text-xs"
                >
                  <span className="wrap-anywhere min-w-0">{site}</span>
                  <IconButton
                    small
                    icon={X}
                    label={t.removeSite(site)}
                    onClick={() => remove(site).catch(toastError)}
                  />
                </li>
              ))}
            </ul>
            <div className="flex gap-2">
              <Input
                {...control}
                name="origins"
                inputMode="url"
                autoCapitalize="none"
                spellCheck={false}
                placeholder="https://shop.example.org"
                className="flex-1"
                value={typed}
                onChange={({ target }) => setTyped(target.value)}
              />
              <Button type="submit" disabled={!typed.trim() || adding.isPending}>
                {t.addSite}
              </Button>
            </div>
          </>
        )}
      </Field>
      {adding.error && <Notice tone="error">{adding.error.message}</Notice>}
    </form>
  );
}
