function repeated(head: string, part: (n: number) => string, length: number): string {
  let text = head;
  for (let n = 1; text.length < length; n++) text += part(n);
  return text.slice(0, length);
}

const code = (n: number): string =>
  `def read(key: str, ttl: int = ${n}) -> bytes:\n    if (hit := cache.get(key)) is not None:\n        return hit  # fast path\n    value = database.fetch(key)\n    cache.set(key, value, ttl)\n    return value\n`;

const step = (n: number): string =>
  `## Step ${n}\n\nA **cache** keeps what was *slow* to get, so that \`read(key)\` is quick the second time. 缓存保存取得较慢的数据。It helps when reads far outnumber writes, and hurts when a stale answer is worse than a slow one.\n\n- Set a lifetime for each key.\n- Measure the hit rate before you tune anything.\n\n` +
  `\`\`\`python\n${code(n)}\`\`\`\n\n` +
  `| Store | Read | Write |\n|---|---|---|\n| Memory | ${n} µs | 2 µs |\n| Disk | 90 µs | 400 µs |\n| Network | 1 ms | 3 ms |\n\n`;

const NOTES = ["**Hot**, keep it", "Seldom read", "Drop after a write", "See `read(key)`"];
const row = (n: number): string => `| ${n} | user:${n * 37} | ${(n * 13) % 900} µs | ${NOTES[n % NOTES.length]} |\n`;

/** Markdown of a given length: prose, lists, code and tables in turn; one code block; one table. */
export const LONG_REPLIES = {
  mixed: (length: number) => repeated("", step, length),
  code: (length: number) => repeated("```python\n", (n) => `${code(n)}\n`, length),
  table: (length: number) => repeated("| Row | Key | Read | Note |\n|---|---|--:|---|\n", row, length),
};
