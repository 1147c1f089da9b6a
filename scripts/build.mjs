import { installIfMissing } from "./lib/install.mjs";
import { buildAll } from "./lib/targets.mjs";

installIfMissing();
await buildAll();
