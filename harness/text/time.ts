import { folded } from "./names.ts";

// A time is text such as `2026-03-02 23:59`, on a course site's own clock. Times have no zone, and sort as text does.

const DAY_MS = 86_400_000;
const TYPED = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T]+(\d\d?)[:h](\d\d)(?::\d\d)?)?$/;

const MONTH_LANGUAGES = ["en", "pt", "es", "fr", "de", "it"];
const DAY_FIRST = /\b(?<day>\d\d?)\.? (?:de )?(?<month>[a-z]{3,})\.?,? (?:de )?(?<year>\d{4})/;
const MONTH_FIRST = /\b(?<month>[a-z]{3,})\.? (?<day>\d\d?),? (?<year>\d{4})/;
const CLOCK = /(?<hour>\d\d?)[:h](?<minute>\d\d)(?::\d\d)? ?(?<half>[ap](?=\.? ?m))?/;

/** Twelve names for each language. They are made at first need, since loading the locales is slow. */
let monthNames: string[] | undefined;

export const TIME_EXAMPLE = "2026-03-02 23:59";

/** Reads a time as a person types it, with the year first. A day alone lasts until its last minute. */
export function typedTime(text: string): string | undefined {
  const [, year, month, day, hour = 23, minute = 59] = TYPED.exec(text.trim()) ?? [];
  return timeOf([year, month, day, hour, minute].map(Number));
}

/** Reads a time as Moodle spells it: `Monday, 2 March 2026, 10:00 AM` or `segunda-feira, 2 mar. 2026, 10:00`. */
export function spelledTime(text: string): string | undefined {
  const words = folded(text);
  const date = DAY_FIRST.exec(words) ?? MONTH_FIRST.exec(words);
  const clock = date && CLOCK.exec(words.slice(date.index + date[0].length));
  if (!date || !clock) return undefined;
  const { year, month = "", day, hour, minute, half } = { ...date.groups, ...clock.groups };
  const hourOfDay = half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : hour;
  return timeOf([year, monthCalled(month), day, hourOfDay, minute].map(Number));
}

/** Reads a due time in either form. A day alone lasts until its last minute. */
export function dueTimeIn(text: string): string | undefined {
  return typedTime(text) ?? spelledTime(text) ?? spelledTime(text.replace(/(?<=\d{4})$/, " 23:59"));
}

export function daysAfter(time: string, days: number): string {
  return textOf(instantOf(time) + days * DAY_MS);
}

/** The days from one time to another, rounded up. Seconds do not count, so 23:59:40 is still 23:59. */
export function daysBegun(from: string, to: string): number {
  return Math.max(0, Math.ceil((instantOf(to) - instantOf(from)) / DAY_MS));
}

/** The number of the only month whose name starts so in any language that we know. */
function monthCalled(start: string): number | undefined {
  monthNames ??= MONTH_LANGUAGES.flatMap((language) => {
    const { format } = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, month) => folded(format(Date.UTC(2026, month))));
  });
  const months = monthNames.flatMap((name, index) => (name.startsWith(start) ? (index % 12) + 1 : []));
  return new Set(months).size === 1 ? months[0] : undefined;
}

/** The time with these parts, or undefined if there is no such time, as on 30 February. */
function timeOf(parts: number[]): string | undefined {
  const [year, month, day, hour, minute] = parts.map((part) => String(part).padStart(2, "0"));
  const time = `${year}-${month}-${day} ${hour}:${minute}`;
  return !Number.isNaN(instantOf(time)) && textOf(instantOf(time)) === time ? time : undefined;
}

function instantOf(time: string): number {
  return Date.parse(`${time.slice(0, 10)}T${time.slice(11, 16)}Z`);
}

function textOf(instant: number): string {
  return new Date(instant).toISOString().slice(0, 16).replace("T", " ");
}
