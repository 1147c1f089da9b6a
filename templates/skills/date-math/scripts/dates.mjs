// Dates are held as whole days since 1970 in UTC, so daylight saving cannot shift them.
const DAY_MS = 86_400_000;
const USAGE = "Usage: node dates.mjs YYYY-MM-DD (YYYY-MM-DD | +DAYS | -DAYS | +DAYSwd | -DAYSwd), up to 99999 days";

const toDate = (day) => new Date(day * DAY_MS);
const toIso = (day) => toDate(day).toISOString().split("T")[0];
const isWorking = (day) => toDate(day).getUTCDay() % 6 !== 0;
const describe = (day) => `${toIso(day)} (${toDate(day).toLocaleDateString("en", { weekday: "long", timeZone: "UTC" })})`;

function parseDay(text = "") {
  const day = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) / DAY_MS : Number.NaN;
  if (!Number.isNaN(day) && toIso(day) === text) return day;
  console.error(`"${text}" is not a date. ${USAGE}`);
  process.exit(1);
}

function shift(start, step, count, workingOnly) {
  let day = start;
  for (let left = count; left > 0; ) {
    day += step;
    if (!workingOnly || isWorking(day)) left--;
  }
  return day;
}

const [first, second] = process.argv.slice(2);
const from = parseDay(first);
const [, sign, count, unit] = /^([+-])(\d{1,5})(wd)?$/i.exec(second) ?? [];
const to = sign ? shift(from, sign === "-" ? -1 : 1, Number(count), Boolean(unit)) : parseDay(second);
let working = 0;
for (let day = Math.min(from, to) + 1; day <= Math.max(from, to); day++) if (isWorking(day)) working++;
console.log(`From: ${describe(from)}\nTo: ${describe(to)}\nDays: ${Math.abs(to - from)}\nWorking days: ${working}`);
