/** Ends the process with a plain message, where an old Node would fail with a syntax error. */
export function requireNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  console.error(`Soulscope needs Node 20.19 or newer, and this is ${process.version}. Get it from https://nodejs.org.`);
  process.exit(1);
}
