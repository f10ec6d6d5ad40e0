import { expect, test } from "vitest";
import { daysBegun, dueTimeIn, spelledTime, typedTime } from "./time.ts";

test.each([
  ["Monday, 2 March 2026, 10:00 AM", "2026-03-02 10:00"],
  ["Monday, 2 March 2026, 12:05 AM", "2026-03-02 00:05"],
  ["Monday, March 2, 2026, 12:05\u202fPM", "2026-03-02 12:05"],
  ["Sunday, 31 May 2026, 11:59 pm", "2026-05-31 23:59"],
  ["segunda-feira, 14 set. 2026, 21:51", "2026-09-14 21:51"],
  ["terça, 3 de março de 2026 às 09:07", "2026-03-03 09:07"],
  ["Submitted - 2 days 3 hours late - Extension granted until: Monday, 9 March 2026, 1:00 PM", "2026-03-09 13:00"],
  ["-", undefined],
  ["02/03/2026 10:00", undefined],
  ["Montag, 2. März 2026, 10:00", "2026-03-02 10:00"],
  ["martes, 30 de diciembre de 2025, 10:00", "2025-12-30 10:00"],
  ["jeudi 2 juil. 2026, 10:00", "2026-07-02 10:00"],
  ["jeudi 2 jui. 2026, 10:00", undefined],
  ["maanantai, 2. marraskuuta 2026, 10:00", undefined],
])("Moodle's %j is %s", (text, time) => {
  expect(spelledTime(text)).toBe(time);
});

test("a typed time has its year first and exists, and a day alone lasts until its end", () => {
  const typed = ["2026-03-02T9:30:10", "2026-3-2", "2026-02-30", "2026-03-02 24:00", "02/03/2026", "2026-03-02 10:00Z"];
  expect(typed.map(typedTime)).toEqual(["2026-03-02 09:30", "2026-03-02 23:59", ...Array(4).fill(undefined)]);
});

test("a due time may be written in any way that has one reading", () => {
  const clear = ["2026/03/05", "5 Mar 2026", "5 de março de 2026", "Thursday, 5 March 2026, 11:59 PM"];
  expect(clear.map(dueTimeIn)).toEqual(Array(4).fill("2026-03-05 23:59"));
  expect(["05/03/2026", "5 Mar 2026 at noon", "5 March"].map(dueTimeIn)).toEqual(Array(3).fill(undefined));
});

test("a day of lateness begins with its first minute", () => {
  const sent = ["2026-02-01 00:00", "2026-03-02 23:59:59", "2026-03-03 00:00", "2026-03-03 23:59", "2026-03-04 00:00"];
  expect(sent.map((time) => daysBegun("2026-03-02 23:59", time))).toEqual([0, 0, 1, 1, 2]);
});
