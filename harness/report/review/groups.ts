// The class in groups that share a fault, the largest first, so that one remark in class can help many.
import type { ExerciseResult, Grading, StudentResult } from "../../grading/result.ts";
import type { CaseResult, Result } from "../../judge/result.ts";
import { say } from "../../message/message.ts";
import { groupBy } from "../../system/collections.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../markup.ts";
import { verdictName } from "../verdicts.ts";
import { gist, reasonMarkup } from "./cases.ts";
import { studentLink } from "./links.ts";

interface Judged {
  row: StudentResult;
  work: ExerciseResult;
  result: Result;
}

const MAX = { groups: 12, wordings: 50, names: 200, cases: 6 };

/** A finding's words hold details such as a variable's name. A group is of one kind, and lists each wording. */
export function byFinding(grading: Grading): Markup {
  const faults = failing(grading).flatMap((each) => causesOf(each.result).map((cause) => ({ ...each, ...cause })));
  const groups = largest(faults, ({ kind }) => kind, MAX.groups).map((members) => {
    const wordings = largest(members, ({ text }) => text, MAX.wordings);
    const lists = wordings.map(
      (alike) => markup`${wordings.length > 1 && markup`<p>${alike[0]?.text}</p>`}${namesOf(alike, grading)}`,
    );
    return group(
      members,
      markup`${wordings[0]?.[0]?.text}${wordings.length > 1 && gist(labels().andTheLike)}`,
      markup`${lists}`,
    );
  });
  return orElse(groups, labels().noMistake);
}

/** Programs that do the same on every case most likely have the same fault, whether or not we can name it. */
export function byOutput(grading: Grading): Markup {
  const wrong = failing(grading).filter(({ result }) => result.cases.some(({ verdict }) => verdict === "WA"));
  const behaviourOf = ({ work, result }: Judged): string =>
    [work.exercise.name, ...result.cases.map(({ behaviour }) => behaviour)].join();
  const groups = largest(wrong, behaviourOf, MAX.groups)
    .filter((members) => studentsIn(members) > 1)
    .map((members) => {
      const { work, result } = members[0] as Judged;
      const failed = result.cases.filter(({ verdict }) => verdict !== "AC");
      const example = failed.find(({ verdict }) => verdict === "WA") as CaseResult;
      const scope = labels().failAlike(failed.length, result.cases.length);
      const title = markup`${prefix(work, grading)}${scope}${gist(`${example.name}: ${say(example.message)}`)}`;
      return group(members, title, markup`${reasonMarkup(example)}${namesOf(members, grading)}`);
    });
  return orElse(groups, labels().noSameOutputs);
}

export function hardestCases(grading: Grading): Markup {
  const ran = judged(grading).filter(({ result }) => result.cases.length > 0);
  const failures = ran.flatMap((each) =>
    each.result.cases.flatMap(({ name, verdict }) => (verdict === "AC" ? [] : { ...each, name })),
  );
  const nameOf = ({ work, name }: Judged & { name: string }): string => prefix(work, grading) + name;
  const lines = largest(failures, nameOf, MAX.cases).flatMap(([first, ...others]) => {
    const programs = ran.filter(({ work }) => work.exercise === first?.work.exercise).length;
    return markup`<tr><td>${first && nameOf(first)}</td><td class="number faint">${labels().failing(others.length + 1, programs)}</td></tr>\n`;
  });
  return lines.length > 0 ? markup`<table>${lines}</table>` : orElse([], labels().noFailure);
}

function judged({ students: rows }: Grading): Judged[] {
  return rows.flatMap((row) =>
    row.exercises.flatMap((work) => (work.assessment ? { row, work, result: work.assessment.result } : [])),
  );
}

function failing(grading: Grading): Judged[] {
  return judged(grading).filter(({ result }) => result.verdict !== "AC");
}

function causesOf({ findings, verdict }: Result): { kind: string; text: string }[] {
  if (findings.length === 0) {
    const text = verdict === "CE" ? labels().compileError : labels().unexplained(verdictName(verdict));
    return [{ kind: verdict, text }];
  }
  // The hints of a problem's author all have one code.
  return findings.map(({ message }) => ({
    kind: message.code === "quoted" ? say(message) : message.code,
    text: say(message),
  }));
}

function largest<T extends Judged>(things: T[], keyOf: (thing: T) => string, most: number): T[][] {
  const groups = groupBy(things, keyOf).map((members) => ({ members, size: studentsIn(members) }));
  return groups
    .sort((a, b) => b.size - a.size)
    .slice(0, most)
    .map(({ members }) => members);
}

function studentsIn(members: Judged[]): number {
  return new Set(members.map(({ row }) => row)).size;
}

function group(members: Judged[], title: Markup, content: Markup): Markup {
  const size = studentsIn(members);
  return markup`<details><summary><b class="size" title="${labels().studentCount(size)}">${size}</b> <span>${title}</span></summary>${content}</details>\n`;
}

function namesOf(members: Judged[], { assignment }: Grading): Markup {
  const names = members
    .slice(0, MAX.names)
    .map(
      ({ row, work }) =>
        markup`<li>${studentLink(row, work)} <small>${!assignment.isSingle && work.exercise.name}</small></li>`,
    );
  return markup`<ul class="names">${names}${members.length > MAX.names && markup`<li>…</li>`}</ul>`;
}

function prefix({ exercise }: ExerciseResult, { assignment }: Grading): string {
  return assignment.isSingle ? "" : `${exercise.name} · `;
}

function orElse(parts: Markup[], otherwise: string): Markup {
  return parts.length > 0 ? markup`${parts}` : markup`<p class="faint">${otherwise}</p>`;
}
