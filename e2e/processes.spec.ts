import { request } from "node:http";
import { join } from "node:path";
import { caller } from "../lib/testing/classroom";
import { createSandbox, PACKAGE_ROOT } from "../lib/testing/sandbox";
import { startServerProcess } from "../scripts/lib/server-process.mjs";
import { expect, test } from "./fixtures";
import { censusOf, PROBED } from "./fixtures/probe";

test("two servers started at once on new folders share them, and a third is told that its port is taken", async ({
  provider,
}) => {
  const sandbox = createSandbox(provider);
  const start = (port: string) =>
    startServerProcess(
      join(PACKAGE_ROOT, "bin", "soulscope.mjs"),
      ["--port", port, "--workspace", join(sandbox.root, "new"), "--data", sandbox.data],
      { cwd: sandbox.root, env: sandbox.env({}) },
    );
  const starting = [start("0"), start("0")];
  try {
    const urls = (await Promise.all(starting)).map(({ link }) => new URL(link));
    const sites = urls.map(({ origin }) => caller(origin));
    const memories = "/api/personas/soul/memories";
    await Promise.all(Array.from({ length: 40 }, (_, at) => sites[at % 2](memories, { json: { text: `Fact ${at}` } })));
    for (const site of sites) expect((await site.json(memories)).memories).toHaveLength(40);

    for (let round = 0; round < 20; round++) {
      const { version } = await sites[0].json("/api/personas/soul");
      const saves = await Promise.all(
        sites.map((site, at) =>
          site("/api/personas/soul", { method: "PUT", json: { source: `${round} ${at}`, version } }),
        ),
      );
      expect(saves.map(({ status }) => status).sort()).toEqual([200, 409]);
      const winner = saves.findIndex(({ ok }) => ok);
      expect((await sites[1].json("/api/personas/soul")).source).toBe(`${round} ${winner}`);
    }

    const add = (at: number) => sites[at % 2]("/api/suites/both/questions", { json: { question: `Question ${at}?` } });
    const added = await Promise.all(Array.from({ length: 40 }, (_, at) => add(at)));
    expect(added.filter(({ ok }) => ok)).toHaveLength(40);
    expect((await sites[0].json("/api/suites/both")).source.match(/Question \d+/g)).toHaveLength(40);

    await expect(start(urls[0].port)).rejects.toThrow(/exited with 2.*is in use.*--port/s);
  } finally {
    await Promise.allSettled(starting.map(async (server) => (await server).stop()));
    await sandbox.remove();
  }
});

test.describe("aborted streams", () => {
  test.use({ siteOptions: { env: PROBED } });

  /** Hangs up on a connection of its own, once the response holds `cue`. */
  const abandon = (url: string, cue: string) =>
    new Promise((resolve, reject) => {
      const outgoing = request(url, { method: "POST", agent: false }, (incoming) => {
        incoming.on("data", (chunk) => String(chunk).includes(cue) && outgoing.destroy());
        incoming.on("error", resolve).on("end", () => reject(new Error("The stream ended by itself")));
      });
      outgoing.on("error", reject).end(
        JSON.stringify({
          model: url.includes("/v1/") ? "soul" : undefined,
          stream: true,
          messages: [{ role: "user", content: "q" }],
        }),
      );
    });

  test("a thousand leave no socket, listener, timer or memory behind", async ({ provider, site }) => {
    test.slow();
    provider.script({ text: ["first piece", "never"], holdAfter: 1 });
    const ways = [
      () => abandon(`${site.url}/api/chat`, "data:"),
      () => abandon(`${site.url}/api/chat`, "first piece"),
      () => abandon(`${site.url}/v1/chat/completions`, "first piece"),
    ];
    const abandonMany = async (count: number) => {
      for (let done = 0; done < count; done += 25)
        await Promise.all(Array.from({ length: 25 }, (_, at) => ways[at % ways.length]()));
      await expect.poll(() => provider.requests.filter(({ disconnected }) => !disconnected).length).toBe(0);
    };
    // The first ones load and compile the code.
    await abandonMany(100);
    const before = await censusOf(site.url);
    await abandonMany(1000);
    await expect(async () => {
      const after = await censusOf(site.url);
      // Pools keep about one batch; a leak in any of the ways would keep hundreds.
      for (const kind of ["sockets", "responses", "signals", "timers"])
        expect(after[kind], kind).toBeLessThanOrEqual(before[kind] + 50);
      expect(after.heapBytes - before.heapBytes).toBeLessThan(2_000_000);
    }).toPass({ timeout: 30_000 });
    expect(site.output()).not.toMatch(/MaxListeners|failed/);
  });
});
