// One program as the teacher sees it, hidden cases included.
import { type ExerciseResult, NO_TEACHER_DETAILS, type TeacherDetails } from "../../grading/result.ts";
import type { Listing } from "../../grading/similarity/listing.ts";
import type { CaseResult, Verdict } from "../../judge/result.ts";
import type { Finding } from "../../message/finding.ts";
import { say } from "../../message/message.ts";
import { remember } from "../../system/collections.ts";
import { shellCommand } from "../../system/command-line.ts";
import { classPageLabels, reviewLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../shared/markup.ts";
import { faintParagraph } from "../shared/page.ts";
import { buildFailureMarkup, failureMarkup, findingMarkup } from "../shared/result-markup.ts";
import { firstLine, outcomeName, verdictName } from "../shared/result-text.ts";
import { type Annotations, indexOfLine, sourceMarkup } from "./source.ts";

/** The source with the findings on their lines, and beside it what the program did on each case. */
export function programMarkup({ assessment, teacherDetails }: ExerciseResult): Markup | undefined {
  const details = teacherDetails?.() ?? NO_TEACHER_DETAILS;
  if (details.listing.files.length === 0) return undefined;
  const { findings = [], message, cases = [] } = assessment?.result ?? {};
  const { annotations, unplaced } = placeFindings(findings, details.listing);
  return markup`<div class="columns program">${sourceMarkup(details.listing, annotations)}
<div>${unplaced.map((finding) => markup`<aside>${findingMarkup(finding)}</aside>`)}
${message && buildFailureMarkup(message)}
${casesMarkup(withHiddenEvidence(cases, details), assessment?.counterexample)}</div></div>`;
}

/** The name of the program's verdict, or the exercise's status if no program was judged. */
export function verdictOrStatus({ assessment, status }: ExerciseResult): string {
  return assessment ? outcomeName(assessment.result) : classPageLabels().statuses[status];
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

/** A finding goes under its line if the listing has that line, and is otherwise `unplaced`. */
function placeFindings(findings: Finding[], listing: Listing): { annotations: Annotations; unplaced: Finding[] } {
  const annotations: Annotations = new Map();
  const unplaced: Finding[] = [];
  for (const finding of findings) {
    const { file, line, message } = finding;
    const index = file === null || line === null ? undefined : indexOfLine(listing, file, line);
    if (index === undefined) {
      unplaced.push(finding);
    } else {
      const annotation = remember(annotations, index, () => ({ classes: "part", below: [] }));
      annotation.below?.push(markup`<aside>${say(message)}</aside>`);
    }
  }
  return { annotations, unplaced };
}

/** The failed cases, of which the first is open, and then the names of the passed ones. */
function casesMarkup(cases: CaseResult[], counterexample: CaseResult | undefined): Markup {
  const failed = cases.filter(({ verdict }) => verdict !== "AC");
  if (counterexample) failed.unshift({ ...counterexample, name: labels().counterexample, visible: true });
  const passed = cases.filter(({ verdict }) => verdict === "AC");
  const passedNames = faintParagraph(passed.map(({ name }) => name).join(", "));
  return markup`${failed.map((each, index) => failedCaseMarkup(each, index === 0))}
${passed.length > 0 && markup`<details><summary>${verdictTag("AC")} ${labels().passed(passed.length)}</summary>${passedNames}</details>`}`;
}

function failedCaseMarkup(caseResult: CaseResult, isOpen: boolean): Markup {
  const { name, visible, verdict, message } = caseResult;
  const hiddenTag = !visible && markup`<small>${labels().hidden}</small>`;
  return markup`<details${isOpen && " open"}><summary>${verdictTag(verdict)} <span>${name} ${hiddenTag}${preview(firstLine(message))}</span></summary>
${failureMarkup(caseResult, shellCommand)}</details>\n`;
}

function verdictTag(verdict: Verdict): Markup {
  return markup`<abbr class="tag ${verdict === "AC" ? "full" : "none"}" title="${verdictName(verdict)}">${verdict}</abbr>`;
}
