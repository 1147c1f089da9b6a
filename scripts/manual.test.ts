import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { MAX_PUSH_BYTES } from "@/lib/chat/sync";
import { MAX_IMPORT_BYTES } from "@/lib/persona/import/types";

const GUIDES = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
const PAGES = ["README.md", "README.zh-CN.md", ...GUIDES];

const proseOf = (page) => readFileSync(page, "utf8").replace(/^ *(`{3,})[\s\S]*?^ *\1/gm, "");
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.+)/gm), ([, title]) =>
    title
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );

test("every link in the manual leads to a page and a heading", () => {
  const broken = PAGES.flatMap((page) =>
    Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)).flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("every file that the manual names is there, and the README lists every page", () => {
  const named = PAGES.flatMap(
    (page) => proseOf(page).match(/(?<=`)(lib|components|bench|scripts|e2e)\/[\w./-]+(?=`)/g) ?? [],
  );
  expect(named.filter((file) => !file.includes("NAME") && !existsSync(file))).toEqual([]);
  expect(GUIDES.filter((page) => !proseOf("README.md").includes(`(${page})`))).toEqual([]);
});

test("the proxy's example takes the largest request", () => {
  const [, megabytes] = /client_max_body_size (\d+)m/.exec(readFileSync("docs/deployment.md", "utf8"));
  expect(megabytes * 1024 * 1024).toBeGreaterThanOrEqual(Math.max(MAX_PUSH_BYTES, MAX_IMPORT_BYTES));
});
