import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { CLIENTS, KEY_PLACEHOLDER, keySnippet } from "./key-snippets";

const model = '米\'s "$HOME" `id` \\ </script>@published';
const values = { origin: "http://127.0.0.1:3000/", model, secret: "ssk-1", question: "Who?" };
const body = { model, messages: [{ role: "user", content: "Who?" }] };

test.skipIf(process.platform === "win32")("a shell hands curl the model's name unchanged", () => {
  const script = `curl() { printf '%s\\n' "$@"; }\n${keySnippet("curl", values)}`;
  const [url, , key, , , , json] = execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\n");
  expect([url, key]).toEqual(["http://127.0.0.1:3000/v1/chat/completions", "Authorization: Bearer ssk-1"]);
  expect(JSON.parse(json)).toEqual(body);
});

test("the browser's code posts the same, and cannot end its script element", async () => {
  const code = keySnippet("browser", values);
  const fetch = async (_url, init) => Response.json({ choices: [{ message: { content: init.body } }] });
  const logged = [];
  await new Function("fetch", "console", `return (async () => {${code}})()`)(fetch, {
    log: (text) => logged.push(text),
  });
  expect(JSON.parse(logged[0])).toEqual(body);
  expect(code).not.toContain("</script");
});

test.each(CLIENTS)("with no secret, %s has a placeholder", (client) => {
  expect(keySnippet(client, { ...values, secret: undefined })).toContain(KEY_PLACEHOLDER);
});
