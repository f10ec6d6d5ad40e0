import type { Grading, SimilarPair } from "../../grading/result.ts";
import type { Lines, Match, UnusualFeature } from "../../grading/similarity/likeness.ts";
import { copyLabels as labels } from "../labels/copies.ts";
import { classPageLabels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { faintParagraph, teacherPage } from "../parts/page.ts";
import { classLink, exerciseAnchor, similarityText, studentLink } from "./links.ts";
import { type Annotations, sourceMarkup } from "./source.ts";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** teacher.css has the classes match-0 to match-4. */
const COLOURS = 5;
const SIDES = [0, 1] as const;

/** Two students' sources side by side, for each exercise in which they are alike. */
export function pairPage({ assignment }: Grading, { students, isStrong, exercises }: SimilarPair): string {
  const title = labels().pair(students[0].name, students[1].name);
  const sections = exercises.map(({ results, similarity, matches, unusual }) => {
    const { exercise } = results[0];
    const anchor = exerciseAnchor(exercise);
    const annotations = annotateMatches(matches, anchor);
    const columns = SIDES.map((side) => {
      const listing = results[side].teacherDetails?.().listing;
      return markup`<div><h3>${studentLink(students[side], exercise)}</h3>${listing && sourceMarkup(listing, annotations[side])}</div>`;
    });
    return markup`<section id="${anchor}"><h2>${exercise.name} <span class="tag ${isStrong ? "part" : "quiet"}">${similarityText(similarity)}</span></h2>
${unusual.length > 0 && markup`<p>${labels().unusual}</p>`}${unusualMarkup(unusual)}
<div class="columns pair">${columns}</div></section>\n`;
  });
  const body = markup`<nav>${classLink()}</nav>
<h1>${title}</h1>
${faintParagraph(`${assignment.title} · ${isStrong ? classPageLabels().caution : labels().mayBeChance}`)}
${faintParagraph(labels().howToCompare)}
${sections}`;
  return teacherPage(`${title}: ${assignment.title}`, body);
}

export function unusualMarkup(features: UnusualFeature[]): Markup {
  if (features.length === 0) return faintParagraph(labels().nothingUnusual);
  const items = features.map(
    ({ kind, text, holders }) =>
      markup`<li><code>${text}</code> <small>${labels().kinds[kind]}, ${labels().holders(holders)}</small></li>\n`,
  );
  return markup`<ul class="unusual">${items}</ul>`;
}

/**
 * Gives each match a colour, and a letter that links to the other side. The weightiest matches come first, and a line
 * belongs to the first match that has it. A match that is left with no line on one side is not drawn.
 */
function annotateMatches(matches: Match[], anchor: string): [Annotations, Annotations] {
  const annotations: [Annotations, Annotations] = [new Map(), new Map()];
  let drawn = 0;
  for (const match of matches) {
    const freeLines = SIDES.map((side) => linesIn(match[side]).filter((line) => !annotations[side].has(line)));
    const letter = LETTERS[drawn];
    if (!letter || freeLines.some(({ length }) => length === 0)) continue;
    const classes = `match-${drawn++ % COLOURS}`;
    for (const side of SIDES) {
      const [first, ...rest] = freeLines[side] as [number, ...number[]];
      const badge = markup`<a class="badge" href="#${anchor}-${letter}${1 - side}">${letter}</a>`;
      annotations[side].set(first, { classes, badge, id: `${anchor}-${letter}${side}` });
      for (const line of rest) annotations[side].set(line, { classes });
    }
  }
  return annotations;
}

function linesIn([first, last]: Lines): number[] {
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}
