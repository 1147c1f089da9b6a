import { networkInterfaces } from "node:os";
import { type AccessOptions, isLoopback } from "@/lib/http/access";

interface BannerFacts extends Omit<AccessOptions, "token"> {
  port: number;
  token: string | null;
  /** Lines on the model, the history and the persona. */
  facts: string[];
}

function reachableHosts(host: string): string[] {
  if (host !== "0.0.0.0" && host !== "::") return [host.includes(":") ? `[${host}]` : host];
  const addresses = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  const shared = addresses.filter(({ family, internal }) => family === "IPv4" && !internal);
  return ["127.0.0.1", ...shared.map(({ address }) => address)];
}

export function reachableOrigins({
  host,
  port,
  publicUrl,
}: Pick<BannerFacts, "host" | "port" | "publicUrl">): string[] {
  return [...reachableHosts(host).map((name) => `http://${name}:${port}`), ...(publicUrl ? [publicUrl.origin] : [])];
}

export function banner({ host, port, publicUrl, token, facts }: BannerFacts): string {
  const origins = reachableOrigins({ host, port, publicUrl });
  const [first, ...others] = origins.map((origin) =>
    token ? `${origin}/?token=${encodeURIComponent(token)}` : origin,
  );
  const notes = [
    token && "The link signs you in as the owner. Keep it to yourself.",
    !isLoopback(host) && "The site is open to the network over plain HTTP.",
    "Press Ctrl+C to stop.",
  ];
  return [
    `\nSoulscope is ready at ${first}`,
    ...others.map((link) => `               and at ${link}`),
    "",
    ...facts.map((line) => `  ${line}`),
    "",
    notes.filter(Boolean).join(" "),
  ].join("\n");
}
