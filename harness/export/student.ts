import { join, resolve } from "node:path";
import { openJudge } from "../judge/judge.ts";
import { NO_INPUT } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import { currentLocale } from "../message/locale.ts";
import { type Problem, studentCases } from "../problem/model.ts";
import { openProblem } from "../problem/open.ts";
import { readCase, readFiles } from "../problem/read.ts";
import { caseFiles } from "../problem/save.ts";
import type { Settings } from "../problem/settings.ts";
import { imagesOf, statementsOf } from "../problem/statement.ts";
import { exportLabels as labels } from "../report/labels/export.ts";
import { UserError } from "../system/errors.ts";
import { isWithin } from "../system/paths.ts";
import type { Export } from "./export.ts";
import { leftOut, refuseSecrets } from "./secrets.ts";
import { type Failure, offer, selfTestExport } from "./self-test.ts";
import {
  isJudgedAsKattis,
  READ_TEXT,
  type Standalone,
  scriptOfCheckAlone,
  standalone,
  under,
  wordingForDriver,
} from "./standalone.ts";

/** testlib's convention: status 1 rejects, and 3 is the checker's own failure. An empty answer stands for none. */
const TESTLIB_CHECKER = `${READ_TEXT}
try {
  const [input, output, answer] = process.argv.slice(2).map((file) => read(file));
  const finding = problem.check(input, output, answer || undefined);
  if (finding) console.error([finding.message, finding.hint].filter(Boolean).map(worded).join(". "));
  process.exitCode = finding ? 1 : 0;
} catch (error) {
  console.error(String(error));
  process.exitCode = 3;
}`;

const CHECK_ALONE =
  "the hand-out has check without the rest of problem.ts, so check cannot be made by another function or use `this`";

/** The statements and the visible cases, as a folder of cases. Not even the names of the hidden groups are in it. */
export async function handOut(problem: Problem, runner: Runner, out: string): Promise<Export> {
  const { judging } = problem;
  const cases = studentCases(problem).filter(({ visible }) => visible);
  if (cases.length === 0) throw new UserError(`${problem.name} has no visible case; choose some with --show <glob>`);
  if (isJudgedAsKattis(problem)) {
    throw new UserError(
      "a hand-out cannot keep a Kattis package's way of judging; choose one with --compare, --checker or --interactor",
    );
  }
  const referees = await refereesOf(problem);
  const settings = settingsOf(problem);
  for (const [key, { name }] of referees) settings[key] = `${key}/${name}`;
  const files: Export["files"] = new Map<string, Buffer | string>([
    ...statementsOf(problem).map(({ file, markdown }): [string, string] => [file, markdown]),
    ...imagesOf(problem),
    ...readFiles([...problem.handout, ...problem.files]),
    ...cases.flatMap((each) => [
      ...caseFiles(readCase(problem, each)),
      ...under(`${each.name}.files`, readFiles(each.files)),
    ]),
    ...referees.flatMap(([key, program]) => under(key, program.files)),
    ["problem.json", `${JSON.stringify(settings, null, 2)}\n`],
  ]);
  refuseSecrets(problem, files);

  const notes = referees.map(([key, { name }]) => labels().readable(`${key}/${name}`));
  const mistakes = problem.handout.filter(({ path }) => problem.mistakes.some((each) => each.path === path));
  if (mistakes.length > 0) notes.push(labels().holdsMistakes(mistakes.map(({ name }) => name)));
  const missing = leftOut(problem, files).filter((name) => !isWithin(join(problem.folder, name), resolve(out)));
  if (missing.length > 0) notes.push(labels().leftOut(missing));
  const changes = judging.kind === "function" ? [CHECK_ALONE] : [];
  return { files, notes, changes, selfTest: (folder) => rehearseIn(folder, problem, runner) };
}

/** All that a verdict depends on, but for the checker and the interactor. */
function settingsOf({
  title,
  limits,
  comparison,
  judging,
  ignoreExitStatus,
  files,
  languageSettings: rules,
}: Problem): Settings {
  return {
    version: 1,
    title,
    locale: currentLocale(),
    ...limits,
    compare: comparison.mode,
    tolerance: comparison.absoluteTolerance,
    checkerPoints: "fullPoints" in judging ? judging.fullPoints : undefined,
    ignoreExitStatus: ignoreExitStatus || undefined,
    allowedLanguages: rules.allowedLanguages,
    languages: Object.keys(rules.languages ?? {}).length > 0 ? rules.languages : undefined,
    files: files.length > 0 ? files.map(({ name }) => name) : undefined,
  };
}

/** The programs that judge an output, each under the key of problem.json that names it. */
async function refereesOf({
  judging,
  languageSettings: rules,
}: Problem): Promise<[key: "checker" | "interactor", program: Standalone][]> {
  if (judging.kind === "comparison") return [];
  if (judging.kind === "function") {
    const script = await scriptOfCheckAlone(judging, wordingForDriver() + TESTLIB_CHECKER);
    return [["checker", { name: "checker.cjs", files: new Map([["checker.cjs", script]]) }]];
  }
  const referees = judging.kind === "interactor" && judging.checker ? [judging, judging.checker] : [judging];
  return Promise.all(referees.map(async ({ kind, path }) => [kind, await standalone(path, rules)]));
}

async function rehearseIn(folder: string, { reference, judging }: Problem, runner: Runner): Promise<Failure[]> {
  const judge = await openJudge(await openProblem(folder, {}), runner);
  // A check that was cut out of its file may lack something that it uses only to reject an output.
  const rejections = judging.kind === "function" ? await offer(judge, "empty output", () => NO_INPUT) : [];
  return [...(await selfTestExport(judge, reference)), ...rejections.filter(({ verdict }) => verdict === "JE")];
}
