// The two pages that only `judge review` has: the state of the marking, and one exercise of one student.
import { join } from "node:path";
import { authorOf, awaitsTeacher, type StudentResult } from "../grading/result.ts";
import type { Exercise } from "../problem/assignment.ts";
import { markingLabels as labels } from "../report/labels/marking.ts";
import { gradeText } from "../report/parts/grade-text.ts";
import { type Markup, markup } from "../report/parts/markup.ts";
import { faintParagraph, section, teacherPage } from "../report/parts/page.ts";
import { classLink, studentLink } from "../report/teacher/links.ts";
import { exerciseSection } from "../report/teacher/student-page.ts";
import { isFile } from "../system/files.ts";
import { authorsIn, leftToMark } from "./actions.ts";
import {
  button,
  commentsByUse,
  decidedList,
  editCommentForm,
  exercisePath,
  field,
  form,
  formControls,
  MARKING_PAGE,
} from "./forms.ts";
import type { ReviewState } from "./session.ts";

export const DOWNLOADS = ["gradebook.csv", "feedback.zip", "grades.csv"];

export function markingPage(state: ReviewState): string {
  const { assignment, students } = state.grading;
  const { bar, frame } = formControls(state);
  const words = labels();
  const owners = new Map(students.flatMap((each) => [authorOf(each), each.key].map((key) => [key, each] as const)));
  const nameOf = (key: string, exercise?: string): Markup => {
    const student = owners.get(key);
    const name = student?.key === key ? student.name : student?.team?.name;
    const shown = assignment.exercises.find((each) => each.name === exercise);
    return student ? studentLink({ ...student, name: name ?? key }, shown) : markup`${key}`;
  };
  const waiting = students.filter(awaitsTeacher).length;
  const links = DOWNLOADS.filter((name) => isFile(join(state.out, name))).map(
    (name) => markup`<li><a href="../${name}" download>${name}</a></li>`,
  );
  const body = markup`${bar}<nav>${classLink()}</nav>
<h1>${words.marking}</h1>${faintParagraph(assignment.title)}
${section(words.byExercise, markup`<div class="scroll"><table>${assignment.exercises.map((each) => exerciseRow(state, each))}</table></div>`)}
${section(words.comments, commentList(state, nameOf))}
${section(words.decided, decidedList(state, () => true, nameOf) || faintParagraph(words.nothingDecided))}
${section(words.toUpload, markup`<p>${waiting > 0 ? words.stillWaiting(waiting) : words.allGraded}</p><ul class="names">${links}</ul>`)}`;
  return teacherPage(`${words.marking}: ${assignment.title}`, body, frame);
}

function exerciseRow({ grading, marks }: ReviewState, { name, problem }: Exercise): Markup {
  const words = labels();
  const authors = authorsIn(grading, name);
  const left = leftToMark(grading, name);
  const [first] = [...left, ...authors];
  const byRest = marks.manual.filter(({ exercise, toTheRest }) => toTheRest && exercise === name).length;
  const unmarked = left.filter(({ result }) => result.marks.manual?.percent === undefined).length;
  const forRest = markup`${field("percent", words.restMark(unmarked))}${button(words.give)}`;
  return markup`<tr><th scope="row">${name}</th>
<td>${first && markup`<a href="${exercisePath(first.student, name)}">${words.oneByOne(authors.length)}</a>`}</td>
<td>${problem.settings.manual ? words.left(left.length, authors.length) : undefined}</td>
<td>${unmarked > 0 && form("markTheRest", { exercise: name }, forRest)}
${byRest > 0 && form("unmarkTheRest", { exercise: name }, button(words.undoRest(byRest)))}</td></tr>\n`;
}

function commentList(state: ReviewState, nameOf: (key: string, exercise: string) => Markup): Markup | Markup[] {
  const words = labels();
  const marked = state.grading.students.flatMap(({ exercises }) => exercises.flatMap(({ marks }) => marks.comments));
  const stale = new Set(marked.filter(({ isStale }) => isStale).map(({ use }) => use.id));
  const items = commentsByUse(state).map((comment) => {
    const { id, times } = comment;
    const uses = state.marks.uses.filter((use) => use.comment === id);
    const names = uses.map(
      (use) =>
        markup`<li>${nameOf(use.student, use.exercise)} <small>${!state.grading.assignment.isSingle && use.exercise}</small> ${stale.has(use.id) && markup`<span class="tag part">${words.stale}</span>`}</li>`,
    );
    const deleting = form(
      "deleteComment",
      { id },
      button(words.delete, times > 0 ? words.confirmDelete(times) : undefined),
    );
    return markup`<div class="topic">${editCommentForm(comment)}
<div class="controls"><details class="fold" data-id="${id}"${uses.some((use) => stale.has(use.id)) && " open"}><summary>${words.usedBy(times)}</summary><ul class="names">${names}</ul></details>${deleting}</div></div>`;
  });
  return items.length > 0 ? items : faintParagraph(words.noComments);
}

/** For going through one exercise, student after student. Saving a mark leads to the next student who has none. */
export function exercisePage(state: ReviewState, student: StudentResult, name: string): string | undefined {
  const { grading } = state;
  const result = student.exercises.find(({ exercise }) => exercise.name === name);
  if (!result) return undefined;
  const controls = formControls(state);
  const words = labels();
  const authors = authorsIn(grading, name).map((each) => each.student);
  const index = authors.findIndex((each) => authorOf(each) === authorOf(student));
  const left = leftToMark(grading, name).map((each) => each.student);
  const nextLeft = [...authors.slice(index + 1), ...authors.slice(0, index)].find((each) => left.includes(each));
  const link = (other: StudentResult | undefined, key: string, text: string): Markup | undefined =>
    other && markup`<a href="${exercisePath(other, name)}" data-key="${key}">${text}</a>`;
  const facts = [
    words.position(index + 1, authors.length),
    result.marks.manual && words.left(left.length, authors.length),
    student.grade !== null && words.gradeNow(gradeText(student.grade, grading.maxScore)),
  ];
  const body = markup`${controls.bar}<nav>${classLink()} ${link(authors[index - 1], "k", words.previous)} ${link(authors[index + 1], "j", words.next)}
<a id="after-mark" hidden href="${nextLeft ? exercisePath(nextLeft, name) : MARKING_PAGE}"></a></nav>
<h1>${studentLink(student, result.exercise)}</h1>${faintParagraph(facts.filter(Boolean).join(" · "))}
<div class="alone">${exerciseSection(grading, student, result, controls, true)}</div>${faintParagraph(words.keys)}`;
  return teacherPage(`${student.name}: ${name}`, body, controls.frame);
}
