import { awaitsTeacher, type ExerciseResult, type Grading, type StudentResult } from "../../grading/result.ts";
import { say } from "../../message/message.ts";
import { savedName } from "../../problem/case-data.ts";
import { joinWords } from "../../system/command-line.ts";
import { readPackageFile } from "../../system/paths.ts";
import { decodeOutput } from "../../text/output.ts";
import { excerpt } from "../../text/visible.ts";
import { resultLabels } from "../labels/result.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { bullets, cutList, faintParagraph, figureRow, section, teacherPage } from "../parts/page.ts";
import { sectionMarkup } from "../parts/result-markup.ts";
import { excerptText } from "../parts/result-text.ts";
import type { Controls } from "./controls.ts";
import { similarPrograms } from "./copies.ts";
import { decisionsMarkup, describeDecisions } from "./decisions.ts";
import { describeFlags } from "./flags.ts";
import { studentGrid } from "./grid.ts";
import { classSectionLink, studentLink } from "./links.ts";
import { commonestMistakes, groupSummary, inExercise, sameWrongOutputs, zerosByCause } from "./mistakes.ts";
import { classFigures, exerciseMeans, hardestCases, histogram } from "./statistics.ts";

/** A section with no content is left out, and so is its link at the top of the page. */
type ClassSection = [id: string, title: string, content: Markup | false];

const MAX_DECODED_BYTES = 2 ** 20;
const MAX_STRAYS = 20;

/** index.html, the page about the whole class. The page shows hidden cases, so it is for the teacher alone. */
export function classPage(grading: Grading, controls: Controls): string {
  const { assignment } = grading;
  const sections = classSections(grading, controls).filter(
    (each): each is [string, string, Markup] => each[2] !== false,
  );
  const body = markup`${controls.bar}<h1>${assignment.title}</h1>
${faintParagraph(subtitle(grading))}
<nav class="sections">${sections.map(([id, title]) => classSectionLink(id, title))}</nav>
${figureRow(classFigures(grading))}
<main>${sections.map(([id, title, content]) => section(title, content, id))}</main>`;
  const script = readPackageFile("harness/report/teacher/grid.js") + (controls.frame?.script ?? "");
  return teacherPage(labels().title(assignment.title), body, { ...controls.frame, script, base: "review/" });
}

function classSections(grading: Grading, controls: Controls): ClassSection[] {
  const { assignment, students } = grading;
  const words = labels();
  return [
    ["review", words.review, reviewList(grading, controls)],
    ["teach", words.mistakes, commonestMistakes(grading, controls)],
    ["exercises", words.exercises, !assignment.isSingle && exerciseMeans(grading)],
    ["grades", words.distribution, histogram(grading)],
    ["cases", words.hardest, hardestCases(grading)],
    ["students", words.students, studentGrid(grading)],
    ["zeros", words.zeros, zerosByCause(grading)],
    ["outputs", words.sameOutputs, sameWrongOutputs(grading)],
    ["new-cases", words.missingCases, missingCases(grading)],
    ["strays", words.strays, studentTable(students, ({ strays }) => cutList(strays, MAX_STRAYS).join(", "))],
    ["decisions", words.decisions, studentTable(students, (each) => decisionsMarkup(describeDecisions(grading, each)))],
    ["copies", words.similar, similarPrograms(grading)],
    ["flags", words.otherFlags, flagTable(students)],
  ];
}

/** The subtitle gives the limits only if every exercise has the same ones. */
function subtitle({ assignment: { name, title, exercises }, sandboxed }: Grading): string {
  const limits = new Set(
    exercises.map(({ problem }) => labels().limits(problem.limits.timeLimit, problem.limits.memoryLimit)),
  );
  const parts = [name !== title && name, limits.size === 1 && [...limits][0], !sandboxed && labels().noSandbox];
  return [...parts, labels().forTeacher].filter(Boolean).join(" · ");
}

/** With `manual` the whole class waits for marks, so those are counted by exercise, after the students with another reason. */
function reviewList({ assignment, students }: Grading, { howToReview, toMark }: Controls): Markup | false {
  const isUnmarked = ({ reason }: ExerciseResult): boolean => reason?.code === "unmarked";
  const waiting = students.filter(awaitsTeacher);
  const items = waiting.flatMap((student) => {
    const open = student.exercises.filter(awaitsTeacher);
    const first = open.find((each) => !isUnmarked(each));
    if (open.length > 0 && !first) return [];
    return markup`${studentLink(student, first?.exercise)} <small>${student.key !== student.name && student.key}</small>: ${say(student.reason)}`;
  });
  for (const [index, exercise] of assignment.exercises.entries()) {
    const left = waiting.filter(({ exercises }) => isUnmarked(exercises[index] as ExerciseResult));
    const text = inExercise(exercise, labels().toMark(left.length));
    if (left[0]) items.push(toMark?.(left[0], exercise, text) ?? markup`${text}`);
  }
  return items.length > 0 && markup`${bullets(items)}${faintParagraph(howToReview)}`;
}

/** The generated inputs that expose the programs flagged `fails-generated`. */
function missingCases({ exposing = [], students }: Grading): Markup | false {
  const items = exposing.map(({ data, students: keys, exercise }) => {
    const exposed = students.filter(({ key }) => keys.includes(key));
    return markup`<details class="item" open>${groupSummary(exposed.length, inExercise(exercise, savedName(data)))}
${data.args.length > 0 && excerptBlock(resultLabels().arguments, Buffer.from(joinWords(data.args)))}
<div class="columns">${excerptBlock(resultLabels().input, data.input)}${data.answer && excerptBlock(labels().answer, data.answer)}</div>
<ul class="names">${exposed.map((student) => markup`<li>${studentLink(student)}</li>`)}</ul></details>\n`;
  });
  return items.length > 0 && markup`<p>${labels().howToAddCases}</p>${items}`;
}

function excerptBlock(title: string, bytes: Uint8Array): Markup {
  const text = excerpt(decodeOutput(bytes.subarray(0, MAX_DECODED_BYTES)));
  return sectionMarkup([title, excerptText(text)]);
}

function flagTable(students: StudentResult[]): Markup | false {
  const table = studentTable(students, (student) => describeFlags(student).join("; "));
  return table && markup`${table}${faintParagraph(labels().caution)}`;
}

/** A row for each student of whom there is something to say. */
function studentTable(students: StudentResult[], describe: (each: StudentResult) => string | Markup[]): Markup | false {
  const rows = students.flatMap((student) => {
    const remarks = describe(student);
    return remarks.length > 0 ? markup`<tr><td>${studentLink(student)}</td><td>${remarks}</td></tr>\n` : [];
  });
  return rows.length > 0 && markup`<table class="remarks">${rows}</table>`;
}
