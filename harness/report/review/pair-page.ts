import type { Grading } from "../../grading/result.ts";
import type { SimilarPair } from "../../grading/similarity/copies.ts";
import type { Lines, Match } from "../../grading/similarity/matches.ts";
import { classPageLabels, reviewLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../markup.ts";
import { teacherPage } from "../page.ts";
import { alikeText, anchorOf, studentLink } from "./links.ts";
import { type Annotation, sourceMarkup } from "./source.ts";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLOURS = 5;
const SIDES = [0, 1] as const;

/** Two students' sources side by side, for each exercise in which they are alike. */
export function pairPage({ assignment }: Grading, { rows, exercises }: SimilarPair): string {
  const title = labels().pair(rows[0].name, rows[1].name);
  const sections = exercises.map(({ works, similarity, matches }) => {
    const anchor = anchorOf(works[0]);
    const marks = marksOf(matches, anchor);
    const columns = SIDES.map((side) => {
      const listing = works[side].teacherDetails?.().listing;
      return markup`<div><h3>${studentLink(rows[side], works[side])}</h3>${listing && sourceMarkup(listing, marks[side])}</div>`;
    });
    return markup`<section id="${anchor}"><h2>${works[0].exercise.name} <span class="tag part">${alikeText(similarity)}</span></h2>
<div class="columns pair">${columns}</div></section>\n`;
  });
  const body = markup`<nav><a href="../index.html">← ${labels().wholeClass}</a></nav>
<h1>${title}</h1>
<p class="faint">${assignment.title} · ${classPageLabels().caution}</p>
<p class="faint">${labels().howToCompare}</p>
${sections}`;
  return teacherPage(`${title}: ${assignment.title}`, body);
}

type Marks = Map<number, Annotation>;

/** A line belongs to the longest match that has it. A match that would get no line on either side is left out. */
function marksOf(matches: Match[], anchor: string): [Marks, Marks] {
  const marks: [Marks, Marks] = [new Map(), new Map()];
  let drawn = 0;
  for (const match of matches) {
    const free = SIDES.map((side) => linesIn(match[side]).filter((line) => !marks[side].has(line)));
    const letter = LETTERS[drawn];
    if (!letter || free.some(({ length }) => length === 0)) continue;
    const classes = `match-${drawn++ % COLOURS}`;
    for (const side of SIDES) {
      const [first, ...rest] = free[side] as [number, ...number[]];
      const badge: Markup = markup`<a class="badge" href="#${anchor}-${letter}${1 - side}">${letter}</a>`;
      marks[side].set(first, { classes, badge, id: `${anchor}-${letter}${side}` });
      for (const line of rest) marks[side].set(line, { classes });
    }
  }
  return marks;
}

function linesIn([first, last]: Lines): number[] {
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}
