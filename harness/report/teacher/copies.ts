// The part of the class's page about copies: the groups and pairs that are flagged, and the few that come next.
import type { Grading, SimilarPair, StudentResult } from "../../grading/result.ts";
import { copyLabels as labels } from "../labels/copies.ts";
import { classPageLabels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { faintParagraph } from "../parts/page.ts";
import { pairLink, pairsWithPages, studentLink } from "./links.ts";
import { unusualMarkup } from "./pair-page.ts";

const MAX_UNUSUAL = 3;

export function similarPrograms(grading: Grading): Markup | false {
  const pairs = pairsWithPages(grading);
  if (pairs.length === 0) return false;
  const strong = pairs.filter(({ isStrong }) => isStrong);
  const weak = pairs.filter(({ isStrong }) => !isStrong);
  const rings = grading.similarGroups.filter(({ length }) => length > 2);
  const pairsIn = (members: StudentResult[]) => strong.filter(({ students: [first] }) => members.includes(first));
  const couples = pairsIn(grading.similarGroups.filter(({ length }) => length === 2).flat());
  const unlisted = grading.similarPairs.length - pairs.length;
  return markup`${strong.length === 0 ? markup`<p>${labels().noneFlagged}</p>` : markup`<h3>${labels().flagged}</h3>`}
${rings.map((members) => groupMarkup(grading, members, pairsIn(members)))}${pairTable(grading, couples)}
${unlisted > 0 && faintParagraph(labels().morePairs(unlisted))}
${weak.length > 0 && markup`<h3>${labels().notFlagged}</h3>${faintParagraph(labels().mayBeChance)}${pairTable(grading, weak)}`}
${faintParagraph(classPageLabels().caution)}`;
}

/** A group shows its members and its strongest pair, and folds the other pairs. */
function groupMarkup(grading: Grading, members: StudentResult[], pairs: SimilarPair[]): Markup {
  const others = pairs.slice(1);
  return markup`<div class="ring"><b>${labels().group(members.length)}</b>
<ul class="names">${members.map((member) => markup`<li>${studentLink(member)}</li>`)}</ul>
${pairTable(grading, pairs.slice(0, 1))}
${others.length > 0 && markup`<details><summary>${labels().otherPairs(others.length)}</summary>${pairTable(grading, others)}</details>`}</div>\n`;
}

function pairTable(grading: Grading, pairs: SimilarPair[]): Markup | false {
  const rows = pairs.map((pair) => {
    const [first, second] = pair.students.map((student) => studentLink(student));
    const shade = pair.isStrong ? "part" : "quiet";
    const links = pair.exercises.map(
      (each) => markup`<span class="tag ${shade}">${pairLink(grading, pair, each)}</span> `,
    );
    const features = pair.exercises.flatMap((each) => each.unusual);
    features.sort((a, b) => a.holders - b.holders || b.text.length - a.text.length);
    const unusual = features.filter(({ text }, index) => features.findIndex((each) => each.text === text) === index);
    return markup`<tr><td>${first}<br>${second}</td><td>${links}</td><td class="shared">${unusualMarkup(unusual.slice(0, MAX_UNUSUAL))}</td></tr>\n`;
  });
  return rows.length > 0 && markup`<div class="scroll"><table class="pairs">${rows}</table></div>`;
}
