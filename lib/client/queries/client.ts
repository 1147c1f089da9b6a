import { QueryClient } from "@tanstack/react-query";

let inBrowser: QueryClient | undefined;

/** One for the tab, which stores reach too; on the server, a new one for each page. */
export function getQueryClient(): QueryClient {
  // The server is often on this very machine, where being offline says nothing about reaching it.
  const create = (): QueryClient =>
    new QueryClient({
      defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
    });
  if (typeof window === "undefined") return create();
  inBrowser ??= create();
  return inBrowser;
}
