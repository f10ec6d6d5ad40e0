import type { ExerciseResult } from "../../grading/result.ts";
import { NO_TEACHER_DETAILS } from "../../grading/result.ts";
import type { Listing } from "../../grading/similarity/listing.ts";
import type { Finding } from "../../message/finding.ts";
import { say } from "../../message/message.ts";
import { remember } from "../../system/collections.ts";
import { findingMarkup } from "../finding.ts";
import { type Markup, markup } from "../markup.ts";
import { casesMarkup } from "./cases.ts";
import { type Annotation, indexOfLine, sourceMarkup } from "./source.ts";

/** One program: its source with the findings on their lines, and beside it what it did on each case. */
export function programMarkup({ assessment, teacherDetails: read }: ExerciseResult): Markup | false {
  const teacherDetails = read?.() ?? NO_TEACHER_DETAILS;
  const { findings = [], message, cases = [] } = assessment?.result ?? {};
  const { annotations, placeless } = placed(findings, teacherDetails.listing);
  return (
    teacherDetails.listing.files.length > 0 &&
    markup`<div class="columns program">${sourceMarkup(teacherDetails.listing, annotations)}
<div>${placeless.map((finding) => markup`<aside>${findingMarkup(finding)}</aside>`)}
${message && markup`<pre>\n${say(message)}</pre>`}
${casesMarkup(cases, assessment?.counterexample, teacherDetails)}</div></div>`
  );
}

function placed(findings: Finding[], listing: Listing): { annotations: Map<number, Annotation>; placeless: Finding[] } {
  const annotations = new Map<number, Annotation>();
  const placeless: Finding[] = [];
  for (const finding of findings) {
    const { file, line, message } = finding;
    const index = file === null || line === null ? undefined : indexOfLine(listing, file, line);
    if (index === undefined) placeless.push(finding);
    else
      remember(annotations, index, () => ({ classes: "part", below: [] })).below?.push(
        markup`<aside>${say(message)}</aside>`,
      );
  }
  return { annotations, placeless };
}
