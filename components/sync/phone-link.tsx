import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { OpenToNetwork, reachableAt } from "@/components/settings/open-to-network";
import { Checkbox, Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { QrCode } from "@/components/ui/qr-code";
import { api } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { syncText } from "@/lib/client/translations/sync";

interface Addresses {
  origins: string[];
  token?: string;
}

/** The token is fetched, and put in the code, only on request: Settings may be on a projector. */
export function PhoneLink(): ReactNode {
  const t = useText(syncText);
  const [signsIn, setSignsIn] = useState(false);
  const [chosen, setChosen] = useState<string>();
  const query = useQuery({
    queryKey: ["sync-addresses", signsIn],
    queryFn: () => api<Addresses>(`/api/sync/addresses${signsIn ? "?signed=1" : ""}`),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const draw = ({ origins: listed, token }: Addresses): ReactNode => {
    const origins = reachableAt(listed);
    const origin = origins.find((one) => one === chosen) ?? origins[0];
    if (!origin) {
      return (
        <div>
          <p className="font-medium">{t.phone}</p>
          <p className="mt-0.5 text-muted leading-relaxed">{t.howToOpen}</p>
          <OpenToNetwork />
        </div>
      );
    }
    return (
      <div className="flex flex-wrap items-center gap-4">
        <QrCode label={t.qr} text={signsIn && token ? `${origin}/?token=${encodeURIComponent(token)}` : origin} />
        <div className="flex min-w-0 flex-1 basis-56 flex-col items-start gap-1.5">
          <p className="font-medium">{t.phone}</p>
          {origins.length > 1 ? (
            <Select aria-label={t.address} value={origin} onChange={(event) => setChosen(event.target.value)}>
              {origins.map((one) => (
                <option key={one}>{one}</option>
              ))}
            </Select>
          ) : (
            <p className="wrap-anywhere font-mono">{origin}</p>
          )}
          <Checkbox checked={signsIn} onChange={(event) => setSignsIn(event.target.checked)}>
            {t.signIn}
          </Checkbox>
          <p className={`text-xs leading-relaxed ${signsIn ? "text-warning" : "text-muted"}`}>
            {signsIn ? t.signsIn : t.asksForToken}
          </p>
        </div>
      </div>
    );
  };
  return (
    <div className="border-t pt-4">
      <Loaded query={query}>{draw}</Loaded>
    </div>
  );
}
