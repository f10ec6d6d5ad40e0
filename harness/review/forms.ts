// The controls that `judge review` puts in the teacher's pages. Each is a form, which controls.js sends to actions.ts.
import type { Comment, CommentUse } from "../grading/marks-file.ts";
import type { Override, Subject } from "../grading/overrides-cells.ts";
import { authorOf, type ExerciseResult, type StudentResult } from "../grading/result.ts";
import { twoDecimals } from "../judge/score.ts";
import { decimal } from "../message/locale.ts";
import { markingLabels as labels } from "../report/labels/marking.ts";
import { signed } from "../report/parts/grade-text.ts";
import { type Markup, markup } from "../report/parts/markup.ts";
import { readStylesheet } from "../report/parts/page.ts";
import { groupFindings } from "../report/teacher/causes.ts";
import type { Controls } from "../report/teacher/controls.ts";
import { studentPath } from "../report/teacher/links.ts";
import { hashOf } from "../system/cache.ts";
import { readPackageFile } from "../system/paths.ts";
import { shorten } from "../text/visible.ts";
import { type Action, authorsIn, linesOf } from "./actions.ts";
import type { ReviewState } from "./session.ts";

type Hidden = Record<string, string | undefined>;

/** No student's key has an underscore. */
export const MARKING_PAGE = "_marking.html";

export function formControls(state: ReviewState): Controls {
  const { grading, trouble } = state;
  const words = labels();
  return {
    howToReview: words.howToReview,
    frame: {
      script: readPackageFile("harness/review/controls.js"),
      style: readStylesheet("review/controls.css"),
      policy: "; connect-src 'self'",
    },
    bar: markup`<header id="bar" data-saved="${words.saved}" data-saving="${words.saving}" data-not-saved="${words.notSaved}" data-no-server="${words.noServer}" data-typed-early="${words.typedEarly}">
<a href="${MARKING_PAGE}">${words.marking}</a> <span id="status" role="status"></span>
${trouble && markup`<p class="none" role="alert">${words.trouble(trouble)}</p>`}</header>`,
    toMark: (student, { name }, text) => markup`<a href="${exercisePath(student, name)}">${text}</a>`,
    student: (student) => studentForms(state, student),
    exercise: (student, result) => exerciseForms(state, student, result),
    candidate: (student, { label: exercise }, entry) =>
      form(
        "override",
        { student: authorOf(student), exercise },
        markup`${setTo("entry", entry, cellText(state, { key: authorOf(student), exercise }, "entry"))}${button(words.choose(entry))}`,
      ),
    comment: (student, result, placed) => commentButtons(state, student, result, placed),
    cause: (kind, students) =>
      fold(`cause ${kind}`, words.commentOnAll(students), form("commentOnFinding", { kind }, commentFields(state))),
    finding(student, { exercise }, finding) {
      const alike = groupFindings(grading, exercise).find((group) => group.some((each) => each.finding === finding));
      if (!alike || alike.length < 2) return false;
      const hidden = { kind: alike[0].kind, exercise: exercise.name };
      return fold(
        JSON.stringify([student.key, hidden]),
        words.commentOnAll(alike.length),
        form("commentOnFinding", hidden, commentFields(state)),
      );
    },
  };
}

/** A form's id follows from what it is about, so that the page can find it again after being drawn anew. */
export function form(action: Action, hidden: Hidden, content: Markup, variant = ""): Markup {
  const inputs = Object.entries(hidden).map(
    ([name, value]) => value !== undefined && markup`<input type="hidden" name="${name}" value="${value}">`,
  );
  const id = hashOf(action, variant, JSON.stringify({ ...hidden, source: undefined })).slice(0, 12);
  return markup`<form data-id="${id}" data-action="${action}" autocomplete="off">${inputs}${content}<output></output></form>\n`;
}

export function button(text: string, confirmation?: string): Markup {
  return markup`<button${confirmation && markup` data-confirm="${confirmation}"`}>${text}</button>`;
}

export function field(name: string, label: string, value = "", placeholder = ""): Markup {
  return markup`<label>${label}<input name="${name}" value="${value}" placeholder="${placeholder}"></label>`;
}

/** A change that needs no typing, such as an undo. */
export function setTo(name: string, value: string, was: string): Markup {
  return markup`<input type="hidden" name="${name}" value="${value}" data-was="${was}">`;
}

function textField(name: string, label: string, value = ""): Markup {
  const lines = value.split(/(\n|\t)/).map((part) => (/^\s$/.test(part) ? { source: part } : part));
  return markup`<label class="wide">${label}<textarea name="${name}" rows="2">\n${lines}</textarea></label>`;
}

function fold(id: string, title: string, content: Markup, isOpen = false): Markup {
  return markup`<details class="fold" data-id="${hashOf(id).slice(0, 12)}"${isOpen && " open"}><summary>${title}</summary>${content}</details>\n`;
}

function cellText({ cells }: ReviewState, { key, exercise }: Subject, name: keyof Override): string {
  return cells.find((cell) => cell.key === key && cell.exercise === exercise && cell.field === name)?.text ?? "";
}

/** A team's form comes first, and then the one for this member alone. */
function studentForms(state: ReviewState, { key, name, team, strays }: StudentResult): Markup {
  const words = labels();
  const { maxScore, assignment } = state.grading;
  const forms = [
    ...(team ? [[team.key, words.forTeam(team.name)]] : []),
    [key, team ? words.forMember(name) : words.decide],
  ].map(([student = "", title], index) => {
    const text = (cell: keyof Override): string => cellText(state, { key: student }, cell);
    const dismisses = !assignment.isSingle && index === 0 && strays.length > 0 && !text("entry");
    const fields = markup`${field("grade", words.grade(maxScore), text("grade"))}
${field("adjust", words.adjust, text("adjust"), words.pointsExample)}
${assignment.due && field("extension", words.extension, text("extension"), words.extensionExample)}
${textField("note", words.note, text("note"))}${button(words.save)}`;
    return markup`<h2>${title}</h2>${form("override", { student }, fields, "fields")}
${dismisses && form("override", { student }, markup`${setTo("entry", "none", "")}${button(words.dismissStrays)}`, "dismiss")}
${decidedList(state, (cell) => cell.key === student)}`;
  });
  return markup`<section>${forms}</section>`;
}

/** The cells of overrides.csv that pass a test, each with a button that undoes it. */
export function decidedList(
  { cells }: ReviewState,
  isListed: (cell: ReviewState["cells"][number]) => boolean,
  nameOf?: (key: string) => Markup,
): Markup | false {
  const items = cells.filter(isListed).map(({ key, exercise, field: name, text }) => {
    const undo = form(
      "override",
      { student: key, exercise },
      markup`${setTo(name, "", text)}${button(labels().undo)}`,
      name,
    );
    return markup`<li>${nameOf?.(key)} <span>${exercise && `${exercise} · `}${labels().fields[name]}: <b>${shorten(text, 200)}</b></span>${undo}</li>`;
  });
  return items.length > 0 && markup`<ul class="decided">${items}</ul>`;
}

function exerciseForms(state: ReviewState, student: StudentResult, result: ExerciseResult): Markup {
  const words = labels();
  const { exercise, marks, sourceVersion, status } = result;
  const { label, points } = exercise;
  const subject = { key: authorOf(student), exercise: label };
  const text = (cell: keyof Override): string => cellText(state, subject, cell);
  const entries = [...new Set([...student.strays, ...result.candidates.map((each) => each.label)])];
  const list = markup`<datalist id="files-${hashOf(exercise.name).slice(0, 8)}">${entries.map((path) => markup`<option value="${path}">`)}</datalist>`;
  const entry = markup`<label>${words.entry}<input name="entry" value="${text("entry")}" list="files-${hashOf(exercise.name).slice(0, 8)}"></label>${list}`;
  const overrides = markup`${label && field("grade", words.grade(points), text("grade"))}${entry}
${label && textField("note", words.note, text("note"))}${button(words.save)}`;
  const isUndecided = status === "needs-review" && result.candidates.length === 0;
  const commenting = form("comment", programOf(student, result), markup`${placeFields(result)}${commentFields(state)}`);
  return markup`<div class="controls">${marks.manual && result.assessment && manualForm(student, result)}
${result.assessment && sourceVersion && fold(`comment ${exercise.name}`, words.comment, commenting)}
${fold(`override ${exercise.name}`, label ? words.overrideExercise : words.overrideEntry, form("override", { student: subject.key, exercise: label }, overrides, "exercise"), isUndecided)}
${sourceVersion && markup`<a class="one-by-one" href="${exercisePath(student, exercise.name)}">${words.oneByOne(authorsIn(state.grading, exercise.name).length)}</a>`}</div>`;
}

export function exercisePath(student: StudentResult, exercise: string): string {
  return `${studentPath(student)}?exercise=${encodeURIComponent(exercise)}`;
}

function programOf({ key }: StudentResult, { exercise, sourceVersion }: ExerciseResult): Hidden {
  return { student: key, exercise: exercise.name, source: sourceVersion };
}

function manualForm(student: StudentResult, result: ExerciseResult): Markup {
  const { manual: { share = 0, percent, isStale } = {}, outOf } = result.marks;
  const label = labels().manual(twoDecimals((outOf * share) / 100), outOf);
  const fields = markup`${field("percent", label, percent === undefined ? "" : decimal(percent))}${button(isStale ? labels().keepMark : labels().save)}`;
  return form("manual", programOf(student, result), fields);
}

/** A stale comment is offered the nearest line of its file that reads as its own did. */
function placeFields({ teacherDetails }: ExerciseResult, stale?: CommentUse): Markup {
  const files = teacherDetails?.().listing.files ?? [];
  const file = files.find(({ path }) => path === stale?.file) ?? files[0];
  const squeezed = (text = ""): string => text.replace(/\s/g, "");
  const oldText = squeezed(stale?.excerpt.find(({ line }) => line === stale.line)?.text);
  const alike = (oldText && file ? linesOf(file) : []).flatMap((text, index) =>
    squeezed(text) === oldText ? index + 1 : [],
  );
  const distance = (line: number): number => Math.abs(line - (stale?.line ?? 0));
  const [nearest = ""] = alike.sort((a, b) => distance(a) - distance(b));
  const options = files.map(
    ({ path }) => markup`<option value="${path}"${path === file?.path && " selected"}>${path}</option>`,
  );
  return markup`${files.length > 1 && markup`<label>${labels().file}<select name="file">${options}</select></label>`}
${field("line", labels().line, String(nearest), labels().wholeExercise)}`;
}

/** The comments that are used most are offered first. */
function commentFields(state: ReviewState): Markup {
  const words = labels();
  const options = commentsByUse(state).map(({ text, points }) => {
    const shown = `${shorten(text, 90)}${points === 0 ? "" : ` (${signed(points)})`}`;
    return markup`<option data-text="${JSON.stringify(text)}" data-points="${signed(points)}">${shown}</option>`;
  });
  return markup`${options.length > 0 && markup`<label class="wide">${words.reuse}<select class="reuse"><option></option>${options}</select></label>`}
${textField("text", words.text)}${field("points", words.points, "", words.pointsExample)}${button(words.add)}`;
}

export function commentsByUse({ marks }: ReviewState): (Comment & { times: number })[] {
  const times = new Map<string, number>();
  for (const { comment } of marks.uses) times.set(comment, (times.get(comment) ?? 0) + 1);
  return marks.comments.map((each) => ({ ...each, times: times.get(each.id) ?? 0 })).sort((a, b) => b.times - a.times);
}

export function editCommentForm({ id, text, points }: Comment, variant = ""): Markup {
  const words = labels();
  const fields = markup`${textField("text", words.text, text)}${field("points", words.points, signed(points), words.pointsExample)}`;
  return form("editComment", { id }, markup`${fields}${button(words.save)}`, variant);
}

function commentButtons(
  state: ReviewState,
  student: StudentResult,
  result: ExerciseResult,
  { comment, use, isStale }: ExerciseResult["marks"]["comments"][number],
): Markup {
  const words = labels();
  const { id } = use;
  const times = state.marks.uses.filter((each) => each.comment === comment.id).length;
  const keeping = form(
    "keepUse",
    { ...programOf(student, result), id },
    markup`${placeFields(result, use)}${button(words.keepComment)}`,
  );
  return markup`<div class="controls">${isStale && result.sourceVersion && keeping}
${fold(id, words.edit(times), editCommentForm(comment, id))}${form("removeUse", { id }, button(words.remove))}</div>`;
}
