import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, run, runTool } from "./run.mjs";

// The shell comes first: it is the same engine, and opens no window with its own interface for each test.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
];

function candidates() {
  const { PATH = "", PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": PROGRAMFILES_X86 } = process.env;
  const windowsFolders = [PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA].filter((folder) => folder !== undefined);
  return [
    ...NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))),
    ...["Chromium", "Google Chrome", "Microsoft Edge"].map(
      (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
    ),
    ...["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].flatMap((path) =>
      windowsFolders.map((folder) => join(folder, path)),
    ),
  ];
}

/** Undefined leaves the choice to Playwright, which looks for its own download. */
export function findChromium() {
  return process.env.CHROMIUM_PATH || candidates().find((path) => existsSync(path));
}

function installWithApt() {
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  if (process.getuid?.() !== 0 || !run("apt-get", ["update", "-qq"], { env })) return false;
  /** @param {string[]} args */
  const install = (...args) => run("apt-get", ["install", "-y", "-qq", ...args], { env, quiet: true });
  return install("--no-install-recommends", "chromium-headless-shell", "fonts-liberation") || install("chromium");
}

export async function installChromiumIfMissing() {
  const found = findChromium();
  if (found && !existsSync(found)) fail(`CHROMIUM_PATH names ${found}, which does not exist. Correct it or unset it.`);
  const { chromium } = await import("@playwright/test");
  if (found || existsSync(chromium.executablePath())) return;
  console.log("Installing Chromium for the browser tests…");
  // The system's package comes first where it can be had, since it brings the libraries that it needs.
  if (installWithApt() && findChromium()) return;
  if (runTool("@playwright/test", "playwright", ["install", "chromium"])) return;
  fail("No Chromium could be installed. Install Chromium, Chrome or Edge, or set CHROMIUM_PATH to one.");
}

export const CHROMIUM_ARGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // A name for loopback that the browser does not treat as a secure context.
  "--host-resolver-rules=MAP classroom.test 127.0.0.1",
];
