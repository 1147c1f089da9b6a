/** @type {(english: string, chinese: string) => never} */
function refuse(english, chinese) {
  console.error(`${english}\n${chinese}`);
  process.exit(1);
}

/** Ends the process with a plain message, where this Node would fail with a syntax error or a missing module. */
export function requireNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    refuse(
      `Soulscope needs Node 20.19 or newer, and this is ${process.version}. Get it from https://nodejs.org.`,
      `Soulscope 需要 Node 20.19 或更新版本，当前是 ${process.version}。请从 https://nodejs.org 获取。`,
    );
  }
  if (process.platform === "win32" && process.arch !== "x64") {
    refuse(
      `Soulscope cannot run on Node for Windows ${process.arch}: its database, libsql, has no build for it. Install Node for x64 from https://nodejs.org, which Windows 11 on ARM also runs, then install Soulscope again; or use WSL.`,
      `Soulscope 无法在 Windows ${process.arch} 版的 Node 上运行：它的数据库 libsql 没有对应的版本。请从 https://nodejs.org 安装 x64 版 Node（ARM 版 Windows 11 也能运行），再重新安装 Soulscope；或改用 WSL。`,
    );
  }
}
