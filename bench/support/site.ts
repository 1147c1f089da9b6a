import { type Site, type SiteOptions, startSite } from "@/e2e/fixtures/site";
import { type ScriptedProvider, startScriptedProvider } from "@/lib/testing/scripted-provider";

/** Runs `work` against the built server, in a process of its own, with a scripted provider in this one. */
export async function onScriptedSite(
  options: SiteOptions,
  work: (site: Site, provider: ScriptedProvider) => Promise<void>,
): Promise<void> {
  const provider = await startScriptedProvider();
  const site = await startSite(provider, options);
  try {
    await work(site, provider);
  } finally {
    await site.close();
    await provider.close();
  }
}
