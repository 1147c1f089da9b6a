import { installIfMissing } from "./lib/install.mjs";
import { buildAll, buildServer } from "./lib/targets.mjs";

installIfMissing();
const onlyAsks = process.argv.some((argument) => /^(-h|--help|-v|--version)$/.test(argument));
await (onlyAsks ? buildServer() : buildAll());
// In this same process, so that signals and the exit code need no relay.
await import(new URL("../dist/cli.mjs", import.meta.url).href);
