import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { SandboxOptions } from "./sandbox";
import { startTestApp } from "./test-app";

export const SOUL = "# Role\nYou are Alex.\n# Sign\nEnd with ZED.\n# Style\nBe brief.\n";

export const suite = (questions = 10, check = "{type: contains, value: ZED}") =>
  `samples: 2\ndefaultTest: {assert: [${check}]}\ntests:\n${Array.from({ length: questions }, (_, at) => `  - vars: {question: q${at}}`).join("\n")}`;

export const obeysSign = ({ messages }) => (messages[0].content.includes("ZED") ? "Fine. ZED" : "Fine.");
export const lastOf = ({ messages }): string => messages.at(-1).content;

/** A site with the suite `s`, whose model signs its replies when its system prompt says so. */
export async function lab(text = suite(), files: Record<string, string> = {}, options: SandboxOptions = {}) {
  const site = await startTestApp({ ...options, files: { "SOUL.md": SOUL, "suites/s.yaml": text, ...files } });
  site.provider.script(obeysSign);
  const call = async (path, json?) => (await site.fetch(`/api/runs${path}`, { json })).json();
  const start = async (json = {}) => (await call("", { suite: "s", ...json })).id;
  const finish = async (id) => {
    await site.app.runner.ended(id);
    return call(`/${id}`);
  };
  return {
    ...site,
    call,
    start,
    finish,
    run: async (json = {}) => finish(await start(json)),
    async resume(id) {
      await call(`/${id}/resume`, {});
      return finish(id);
    },
    write: (file: string, content: string) => writeFileSync(join(site.workspace, file), content),
    bodies: () => site.provider.requests.map(({ body }) => body),
  };
}
