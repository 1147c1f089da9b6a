const MAX_ZONES = 1000;
// Building a formatter takes far longer than using one.
const formatters = new Map<string | undefined, Intl.DateTimeFormat>();

function formatterFor(timeZone: string | undefined): Intl.DateTimeFormat {
  const formatter =
    formatters.get(timeZone) ??
    new Intl.DateTimeFormat("en-US", {
      timeZone,
      year: "numeric",
      month: "2-digit",
      day: "2-digit",
      hour: "2-digit",
      minute: "2-digit",
      hourCycle: "h23",
      weekday: "long",
    });
  if (formatters.size < MAX_ZONES) formatters.set(timeZone, formatter);
  return formatter;
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(formatterFor(name));
  } catch {
    return false;
  }
}

export interface LocalTime {
  date: string;
  weekday: string;
  time: string;
  timeZone: string;
}

/** Without a time zone, in the machine's own. */
export function localTime(now: Date, timeZone?: string): LocalTime {
  const formatter = formatterFor(timeZone);
  const parts = Object.fromEntries(formatter.formatToParts(now).map(({ type, value }) => [type, value]));
  return {
    date: `${parts.year}-${parts.month}-${parts.day}`,
    weekday: parts.weekday ?? "",
    time: `${parts.hour}:${parts.minute}`,
    timeZone: timeZone ?? formatter.resolvedOptions().timeZone,
  };
}
