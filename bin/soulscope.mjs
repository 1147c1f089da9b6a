#!/usr/bin/env node
import { existsSync } from "node:fs";
import { requireNode } from "./node-version.mjs";

requireNode();
const cli = new URL("../dist/cli.mjs", import.meta.url);
if (!existsSync(cli) || !existsSync(new URL("../.next/BUILD_ID", import.meta.url))) {
  console.error(
    "soulscope: this copy is not built. In a checkout, run `npm start`; otherwise install it again without --ignore-scripts.",
  );
  process.exit(1);
}
await import(cli.href);
