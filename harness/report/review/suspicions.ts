// The parts of index.html that follow from flags.
import type { Grading, StudentResult } from "../../grading/result.ts";
import type { SimilarPair } from "../../grading/similarity/copies.ts";
import { quotation } from "../../message/locale.ts";
import { savedName } from "../../problem/case-data.ts";
import { joinWords } from "../../system/command-line.ts";
import { decodeOutput } from "../../text/output.ts";
import { excerpt } from "../../text/visible.ts";
import { classPageLabels as labels } from "../labels/teacher.ts";
import { terminalLabels } from "../labels/terminal.ts";
import { type Markup, markup } from "../markup.ts";
import { bullets, section } from "../page.ts";
import { pairLink, pairsWithPages, studentLink } from "./links.ts";
import { flagMeaning, isMeaningless } from "./tags.ts";

/** The pairs that recur across exercises, and then those of each exercise. */
export function similarSection(grading: Grading): Markup | false {
  const { assignment, similarPairs: resemblances } = grading;
  const listed = pairsWithPages(grading);
  const onlyIn = (name: string): SimilarPair[] =>
    listed.filter(({ exercises }) => exercises.every(({ works }) => works[0].exercise.name === name));
  const parts: [heading: string, pairs: SimilarPair[]][] = [
    [labels().recurring, listed.filter(({ exercises }) => exercises.length > 1)],
    ...assignment.exercises.map(({ name }): [string, SimilarPair[]] => [name, onlyIn(name)]),
  ];
  const lines = parts.flatMap(([heading, pairs]) => [
    pairs.length > 0 && !assignment.isSingle && markup`<tr><th colspan="3" scope="rowgroup">${heading}</th></tr>`,
    ...pairs.map((pair) => pairLine(grading, pair)),
  ]);
  const unlisted = resemblances.length - listed.length;
  const content = markup`<div class="scroll"><table id="pairs">${lines}</table></div>
<p class="faint">${unlisted > 0 && labels().morePairs(unlisted)} ${labels().caution}</p>`;
  return listed.length > 0 && section(labels().similar, content);
}

function pairLine(grading: Grading, pair: SimilarPair): Markup {
  const names = pair.rows.map((row) => markup`<td>${studentLink(row)}</td>`);
  const links = pair.exercises.map((each) => markup`<span class="tag part">${pairLink(grading, pair, each)}</span> `);
  return markup`<tr>${names}<td>${links}</td></tr>\n`;
}

/** The generated inputs that expose the programs flagged `fails-generated`. */
export function missingCasesSection({ exposing = [], students: rows, assignment }: Grading): Markup | false {
  const words = terminalLabels();
  const shown = (heading: string, bytes: Buffer): Markup =>
    markup`<div><h3>${heading}</h3><pre>\n${quotation(excerpt(decodeOutput(bytes.subarray(0, 1 << 20)))) || words.empty}</pre></div>`;
  const inputs = exposing.map(({ data, students, exercise }) => {
    const exposed = rows.filter(({ key }) => students.includes(key));
    const title = `${assignment.isSingle ? "" : `${exercise.name} · `}${savedName(data)}`;
    return markup`<details open><summary><b class="size" title="${labels().studentCount(exposed.length)}">${exposed.length}</b> <span>${title}</span></summary>
${data.args.length > 0 && shown(words.arguments, Buffer.from(joinWords(data.args)))}
<div class="columns">${shown(words.input, data.input)}${data.answer && shown(labels().answer, data.answer)}</div>
<ul class="names">${exposed.map((row) => markup`<li>${studentLink(row)}</li>`)}</ul></details>\n`;
  });
  return inputs.length > 0 && section(labels().missingCases, markup`<p>${labels().howToAddCases}</p>${inputs}`);
}

/** Pairs have a section of their own, and a flag that means nothing is left to the grid. */
export function flaggedSection({ students: rows }: Grading): Markup | false {
  const items = rows.flatMap((row) => {
    const remarks = remarksOn(row);
    return remarks.length > 0 ? markup`${studentLink(row)}: ${remarks.join("; ")}` : [];
  });
  const caution = markup`<p class="faint">${labels().caution}</p>`;
  return items.length > 0 && section(labels().flagsAndNotes, [bullets(items), caution]);
}

function remarksOn({ flags, note, exercises }: StudentResult): string[] {
  const telling = flags.filter((flag) => flag !== "similar" && !isMeaningless(flag, exercises));
  const meanings = telling.map((flag) => {
    const works = exercises.filter((work) => work.flags.includes(flag) && !isMeaningless(flag, [work]));
    const names = exercises.length > 1 ? works.map(({ exercise }) => exercise.name) : [];
    const twins = flag === "same-source" ? works.flatMap(({ sameAs }) => sameAs) : [];
    const details = [...names, ...new Set(twins)].join(", ");
    return flagMeaning(flag, works) + (details && ` (${details})`);
  });
  return note ? [...meanings, `${labels().note} ${note}`] : meanings;
}
