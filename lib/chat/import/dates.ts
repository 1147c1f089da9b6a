const YEAR_2100 = 4_102_444_800_000;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const AFTERNOON = /p\.? ?m\b|下午|晚上|午後|오후/i;
const MORNING = /a\.? ?m\b|上午|凌晨|午前|오전/i;

/** Seconds, milliseconds or finer, told apart by size. */
function fromNumber(count: number): number {
  let time = count < 1e11 ? count * 1000 : count;
  while (time >= 1e14 && Number.isFinite(time)) time /= 1000;
  return time;
}

function yearMonthDay(text: string, numbers: number[]): number[] {
  const [first = 0, second = 0, third = 0] = numbers;
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  if (month > 0) return [second, month, first, ...numbers.slice(2)];
  if (first > 31) return numbers;
  // Where either order would do, the month is first only in the American form, which ends in AM or PM.
  const isMonthFirst = second > 12 || (first <= 12 && /\/.*[AP]M/.test(text));
  return [third, ...(isMonthFirst ? [first, second] : [second, first]), ...numbers.slice(3)];
}

/** As a browser words a date in its own language. It names no zone, so it is read in this device's. */
function fromWords(text: string): number {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0, ms = 0] = yearMonthDay(text, numbers);
  if (year < 1970 || month < 1 || month > 12 || day < 1 || day > 31) return Number.NaN;
  const clock = AFTERNOON.test(text) ? (hour % 12) + 12 : MORNING.test(text) ? hour % 12 : hour;
  return new Date(year, month - 1, day, clock, minute, second, ms).getTime();
}

function parse(value: unknown): number {
  if (typeof value === "number") return fromNumber(value);
  if (typeof value !== "string" || value.length > 80) return Number.NaN;
  if (/^\d+(\.\d+)?$/.test(value)) return fromNumber(Number(value));
  return /^\d{4}-\d\d-\d\dT|GMT/.test(value) ? Date.parse(value) : fromWords(value);
}

/** In whole milliseconds, or undefined for what is no likely date. */
export function timeOf(value: unknown): number | undefined {
  const time = Math.round(parse(value));
  return time > 0 && time < YEAR_2100 ? time : undefined;
}
