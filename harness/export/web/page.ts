// The practice page: one HTML file, in which a student checks a program on the visible cases.
import { existsSync, readFileSync } from "node:fs";
import { languageUnder } from "../../language/languages.ts";
import { flagsFor } from "../../language/settings.ts";
import type { Runner } from "../../launch/runner.ts";
import { currentLocale } from "../../message/locale.ts";
import {
  CHECKS,
  encodePractice,
  PRACTICE_LANGUAGES,
  type PracticeExercise,
  type PracticeLanguage,
} from "../../practice/model.ts";
import { shellMarkup } from "../../practice/shell.ts";
import type { Assignment } from "../../problem/assignment.ts";
import { type Problem, studentCases } from "../../problem/model.ts";
import { imagesOf, statementsOf } from "../../problem/statement.ts";
import { exportLabels as labels } from "../../report/labels/export.ts";
import { practiceLabels } from "../../report/labels/practice.ts";
import { resultLabels } from "../../report/labels/result.ts";
import { type Markup, markup } from "../../report/parts/markup.ts";
import { GENERATOR, page, readStylesheet } from "../../report/parts/page.ts";
import { sectionMarkup } from "../../report/parts/result-markup.ts";
import { excerptText } from "../../report/parts/result-text.ts";
import { hashOf } from "../../system/cache.ts";
import { onlyOne } from "../../system/collections.ts";
import { UserError } from "../../system/errors.ts";
import { isFile, MB, writeWhole } from "../../system/files.ts";
import { decodeOutput } from "../../text/output.ts";
import { excerpt, visible } from "../../text/visible.ts";
import { testExport } from "../export.ts";
import { bundleCheckAlone } from "../standalone.ts";
import { statementMarkup } from "../statement-html.ts";
import { handOut } from "../student.ts";
import { bundlePage } from "./bundle.ts";
import { LANGUAGE_OF_PAGE, practiceExercise } from "./exercise.ts";

interface PageOptions {
  out: string;
  language?: PracticeLanguage;
}

/** Workers and WebAssembly may start, from the page's own bytes. Nothing may be loaded from elsewhere, or sent there. */
const POLICY = " blob: 'unsafe-eval'; worker-src data: blob:; img-src data:; form-action 'none'";
const DATA_ELEMENT = '<script type="application/json" id="practice">';
const MAX_EXAMPLES = 3;

export async function writePracticePage(
  assignment: Assignment,
  runner: Runner,
  { out, language = defaultLanguage(assignment) }: PageOptions,
): Promise<{ files: string[]; notes: string[]; summary: string }> {
  refuseOut(out);
  const problems = assignment.exercises.map(({ problem }) => problem);
  const exercises: PracticeExercise[] = [];
  for (const exercise of assignment.exercises) exercises.push(await practiceExercise(assignment, exercise, language));
  // The page takes only what a hand-out holds, so the hand-out's guards and its test serve for both.
  await testExport(assignment, runner, await handOut(assignment, runner, out));

  const code = await bundlePage(
    language,
    exercises.some(({ checker }) => checker),
  );
  const checks = await Promise.all(problems.map(checkScript));
  const id = hashOf(assignment.name, assignment.title, language).slice(0, 12);
  const data = encodePractice({ id, locale: currentLocale(), language, exercises });
  const introduction = assignment.isSingle ? undefined : statementOf(assignment);
  const shell = shellMarkup({
    ...code,
    title: assignment.title,
    language,
    hasHiddenCases: problems.some((problem) => studentCases(problem).some((each) => !each.visible)),
    exercises: exercises.map((exercise, index) => ({
      name: exercise.name,
      statement: markup`${introduction}${statementOf(problems[index] as Problem) ?? examplesOf(exercise)}`,
    })),
  });
  const html = page(assignment.title, markup`${shell}\n${{ source: `${DATA_ELEMENT}${data}</script>` }}`, {
    // Inside a script, these two would change how the browser finds its end.
    script: [`globalThis.${CHECKS} = [];`, ...checks, code.script].join("\n").replace(/<(?=!--|\/script)/gi, "\\x3c"),
    style: readStylesheet("practice/practice.css"),
    policy: POLICY,
    trailer: code.packed,
  });
  writeWhole(out, html);
  const notes = problems.some(({ judging }) => judging.kind !== "comparison") ? [labels().readableInPage] : [];
  const megabytes = Number((html.length / MB).toFixed(1));
  return { files: [out], notes, summary: labels().wrotePage(visible(out), megabytes, LANGUAGE_OF_PAGE[language].name) };
}

/** The one language that the problems allow, else that of their solutions, else that of their flags, else Python. */
function defaultLanguage({ exercises }: Assignment): PracticeLanguage {
  const problems = exercises.map(({ problem }) => problem);
  const allowed = PRACTICE_LANGUAGES.filter((id) =>
    problems.every(({ languageSettings }) => languageSettings.allowedLanguages?.includes(id) ?? true),
  );
  const used = allowed.filter((id) =>
    problems.some(({ reference = "", languageSettings }) => languageUnder(languageSettings, reference)?.id === id),
  );
  const withFlags = allowed.filter((id) =>
    problems.some(({ languageSettings }) => flagsFor(LANGUAGE_OF_PAGE[id], languageSettings)),
  );
  return onlyOne(allowed) ?? onlyOne(used) ?? onlyOne(withFlags) ?? "python";
}

function refuseOut(out: string): void {
  if (!/\.html?$/i.test(out)) throw new UserError(`a practice page is one HTML file; write --out ${out}.html`);
  const earlier = isFile(out) ? readFileSync(out) : undefined;
  if (existsSync(out) && !(earlier?.includes(GENERATOR) && earlier.includes(DATA_ELEMENT))) {
    throw new UserError(`${out} exists and is not an earlier practice page; name another file`);
  }
}

async function checkScript({ judging }: Problem, index: number): Promise<string> {
  if (judging.kind !== "function") return "";
  const script = String(await bundleCheckAlone(judging, `${CHECKS}[${index}] = problem.check;`));
  const needed = /\brequire\("([^"]+)"\)/.exec(script)?.[1];
  if (needed) throw new UserError(`${judging.path}: check uses ${needed}, which a browser does not have`);
  return `(() => {\n${script}})();`;
}

/** The statement in the page's language, or else in any. */
function statementOf(owner: Pick<Problem, "folder">): Markup | undefined {
  const statements = statementsOf(owner);
  const statement = statements.find(({ language }) => language.startsWith(currentLocale())) ?? statements[0];
  return statement && statementMarkup(statement.markdown, imagesOf(owner));
}

/** An exercise with no statement shows its first cases. */
function examplesOf({ cases }: PracticeExercise): Markup {
  const show = (title: string, bytes: Uint8Array | undefined): Markup | undefined =>
    bytes && sectionMarkup([title, excerptText(excerpt(decodeOutput(bytes), 20))]);
  const examples = cases
    .slice(0, MAX_EXAMPLES)
    .map(
      ({ input, answer }) =>
        markup`<div class="topic">${show(resultLabels().input, input)}${show(resultLabels().answer, answer)}</div>`,
    );
  return markup`<h2>${practiceLabels().examples}</h2>${examples}`;
}
