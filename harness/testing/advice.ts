// Holds advice to its rule: it is true of the program, and following it helps.

import { describe, expect, test } from "vitest";
import type { Diagnostics } from "../language/diagnostics/diagnostics.ts";
import { type Tree, workspace } from "./cli.ts";
import { grade } from "./grade.ts";
import { lacks } from "./machine.ts";

export interface AdviceRow {
  /** The code of the first finding on the wrong program. */
  code: string;
  file: string;
  /** The finding must point at the line that ends in the comment "here", or at no line if none does. */
  wrong: string;
  /** The program once the advice is followed, which must be accepted. Rows may share one. */
  fixed: string;
  /** The files of the problem. Rows with the same problem are judged in one run. */
  problem: Tree;
  /** What the finding's text must match, and what it must not. */
  says?: RegExp;
  never?: RegExp;
}

interface Student {
  verdict: string;
  findings: { code: string; text: string; line: number | null }[];
}

const HERE = /(\/\/|#|\/\*) here( \*\/)?$/;

/** Makes a test of each row. `needs` is as for `lacks`. */
export function testAdvice(needs: string[], rows: AdviceRow[]): void {
  const classes = new Map<string, Promise<(file: string, text: string) => Student>>();
  describe.skipIf(lacks(...needs))(`advice in ${needs[0]}`, () => {
    test.each(rows)("$code is told of $file, and its fix works (row %#)", async (row) => {
      const key = JSON.stringify(row.problem);
      const classmates = rows.filter(({ problem }) => JSON.stringify(problem) === key);
      const graded = classes.get(key) ?? gradeRows(row.problem, classmates);
      classes.set(key, graded);
      const resultOf = await graded;
      const [finding] = resultOf(row.file, row.wrong).findings;
      const line = row.wrong.split("\n").findIndex((each) => HERE.test(each)) + 1 || null;
      expect(finding, row.wrong).toMatchObject({ code: row.code, line, text: expect.stringMatching(row.says ?? /./) });
      if (row.never) expect(finding?.text).not.toMatch(row.never);
      expect(resultOf(row.file, row.fixed), row.fixed).toMatchObject({ verdict: "AC", findings: [] });
    });
  });
}

/** The codes of all that a language's own tables can tell, each of which needs a row. */
export function codesOf({ compileErrors, crashes, traps = [], pitfalls, checks }: Diagnostics): string[] {
  const warnings = checks ? [...checks.faults, ...checks.suspicions, ...checks.maybeUnset] : [];
  const faults = [...compileErrors, ...crashes, ...warnings].map(([, fault]) => fault);
  return [...new Set([...faults, ...traps.map(({ fault }) => fault), ...pitfalls.map(([, { code }]) => code)])];
}

async function gradeRows(problem: Tree, rows: AdviceRow[]): Promise<(file: string, text: string) => Student> {
  const w = workspace(Object.fromEntries(Object.entries(problem).map(([path, content]) => [`c/${path}`, content])));
  const keys = new Map<string, string>();
  for (const { file, wrong, fixed } of rows) {
    for (const text of [wrong, fixed]) {
      const key = keys.get(file + text) ?? `student${keys.size}`;
      keys.set(file + text, key);
      w.write({ [`class/${key}/${file}`]: text });
    }
  }
  const { by, stderr } = await grade(w, ["--show", "*"]);
  expect(Object.keys(by), stderr).toHaveLength(keys.size);
  return (file, text) => by[keys.get(file + text) as string] as Student;
}
