// One program as the teacher sees it, hidden cases included.

import type { Assessment, TeacherDetails } from "../../grading/judged.ts";
import { awaitsTeacher, type ExerciseResult, type StudentResult } from "../../grading/result.ts";
import type { CaseResult, Verdict } from "../../judge/result.ts";
import type { Finding } from "../../message/finding.ts";
import { remember } from "../../system/collections.ts";
import { shellCommand } from "../../system/command-line.ts";
import { classPageLabels, reviewLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { faintParagraph } from "../parts/page.ts";
import { buildFailureMarkup, failureMarkup, locationMarkup } from "../parts/result-markup.ts";
import { firstLine, outcomeName, verdictName } from "../parts/result-text.ts";
import { type Annotations, indexOfLine, sourceMarkup } from "./source.ts";

/** A finding or a comment, to show at its line. */
export interface Remark extends Omit<Finding, "message"> {
  id?: string;
  shade: "part" | "comment";
  content: Markup;
  /** The line is of an earlier source. */
  isStale?: boolean;
}

/** The source with the remarks on their lines, and beside it what the program did on each case. */
export function programMarkup(
  { result, counterexample }: Assessment,
  details: TeacherDetails,
  remarks: Remark[],
): Markup {
  const { message, cases } = result;
  const annotations: Annotations = new Map();
  const unplaced: Markup[] = [];
  for (const remark of remarks) {
    const { file, line, isStale, shade } = remark;
    const lineIndex = file === null || line === null || isStale ? undefined : indexOfLine(details.listing, file, line);
    if (lineIndex === undefined) unplaced.push(remarkMarkup(remark));
    else
      remember(annotations, lineIndex, () => ({ classes: shade, below: [] })).below?.push(
        remarkMarkup({ ...remark, file: null }),
      );
  }
  return markup`<div class="columns program">${details.listing.files.length > 0 && sourceMarkup(details.listing, annotations)}
<div>${unplaced}
${message && buildFailureMarkup(message)}
${casesMarkup(withHiddenEvidence(cases, details), counterexample)}</div></div>`;
}

export function remarkMarkup({ id, shade, content, ...place }: Remark): Markup {
  return markup`<aside class="${shade}"${id && markup` id="${id}"`}>${locationMarkup(place)}${content}</aside>`;
}

/** The name of the program's verdict, or else why none counts. Nothing needs review once the student's grade is given. */
export function verdictOrStatus({ isGiven }: StudentResult, exerciseResult: ExerciseResult): string {
  const { assessment, status } = exerciseResult;
  if (assessment) return outcomeName(assessment.result);
  const isByHand = status === "graded" || (isGiven && awaitsTeacher(exerciseResult));
  return isByHand ? labels().byHand : classPageLabels().statuses[status];
}

/** Gives the hidden cases back their evidence, which is kept out of a `Result` so that no student can see it. */
export function withHiddenEvidence(cases: CaseResult[], { hidden }: TeacherDetails): CaseResult[] {
  const evidenceByName = new Map(hidden);
  return cases.map((each) => ({ ...each, evidence: each.evidence ?? evidenceByName.get(each.name) }));
}

/** A faint line in a `<summary>`, which tells what the closed item holds. */
export function preview(line: string): Markup {
  return markup`<small class="gist">${line}</small>`;
}

/** The failed cases, of which the first is open, and then the names of the passed ones. */
function casesMarkup(cases: CaseResult[], counterexample: CaseResult | undefined): Markup {
  const failed = cases.filter(({ verdict }) => verdict !== "AC");
  if (counterexample) failed.unshift({ ...counterexample, name: labels().counterexample, visible: true });
  const passed = cases.filter(({ verdict }) => verdict === "AC");
  const passedNames = faintParagraph(passed.map(({ name }) => name).join(", "));
  return markup`${failed.map((each, index) => failedCaseMarkup(each, index === 0))}
${passed.length > 0 && markup`<details class="item"><summary>${verdictTag("AC")} ${labels().passed(passed.length)}</summary>${passedNames}</details>`}`;
}

function failedCaseMarkup(caseResult: CaseResult, isOpen: boolean): Markup {
  const { name, visible, verdict, message } = caseResult;
  const hiddenTag = !visible && markup`<small>${labels().hidden}</small>`;
  return markup`<details class="item"${isOpen && " open"}><summary>${verdictTag(verdict)} <span>${name} ${hiddenTag}${preview(firstLine(message))}</span></summary>
${failureMarkup(caseResult, shellCommand)}</details>\n`;
}

function verdictTag(verdict: Verdict): Markup {
  return markup`<abbr class="tag ${verdict === "AC" ? "full" : "none"}" title="${verdictName(verdict)}">${verdict}</abbr>`;
}
