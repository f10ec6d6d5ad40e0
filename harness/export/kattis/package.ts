import { join } from "node:path";
import { stringify } from "yaml";
import { openJudge } from "../../judge/judge.ts";
import type { Runner } from "../../launch/runner.ts";
import { readCase } from "../../problem/case-data.ts";
import { type Comparison, type Problem, studentCases } from "../../problem/model.ts";
import { openProblem } from "../../problem/open.ts";
import { imagesOf, statementsOf } from "../../problem/statement.ts";
import { hashOf } from "../../system/cache.ts";
import type { Files } from "../../system/files.ts";
import { slug } from "../../text/names.ts";
import type { Export } from "../export.ts";
import { type Failure, runCheckerOn, selfTestExport } from "../self-test.ts";
import { inFolder, makeStandalone } from "../standalone.ts";
import { missingParts, packageNotes, requireCarriable, verdictChanges } from "./notes.ts";
import { statementHtml, statementTex } from "./statement.ts";
import { HAS_SHELL, inputValidator, outputValidator } from "./validators.ts";

/** Kattis limits address space, and Node reserves far more of that than it uses. */
const LEAST_MEMORY_MB = 1024;
const INPUT_VALIDATOR = "input_validators/strict";

/** A package in the legacy format, which is the one that Kattis installs. */
export async function kattisPackage(problem: Problem, runner: Runner, out: string): Promise<Export> {
  requireCarriable(problem);
  const { name, validator, judging, limits, comparison, languageSettings } = problem;
  const statements = statementsOf(problem).map((each) => ({ ...each, ...statementTex(each, problem.title) }));
  const main = statements.find(({ language }) => language === "en") ?? statements[0];
  const input = validator && (await inputValidator(validator, languageSettings));
  const hasChecker = judging.kind === "checker" || judging.kind === "function";
  const output = hasChecker ? await outputValidator(judging, languageSettings) : undefined;
  const submissions = await submissionsOf(problem);

  const config = {
    name: main?.title ?? problem.title,
    uuid: uuidOf(name),
    ...(output ? { validation: "custom" } : { validator_flags: validatorFlags(comparison) }),
    limits: { memory: Math.ceil(Math.max(limits.memoryLimit, LEAST_MEMORY_MB)), output: Math.ceil(limits.outputLimit) },
  };
  const files: Export["files"] = new Map<string, Buffer | string>([
    ["problem.yaml", stringify(config)],
    [".timelimit", `${limits.timeLimit}\n`],
    ["domjudge-problem.ini", `timelimit = ${limits.timeLimit}\n`],
    ...(input ? inFolder(INPUT_VALIDATOR, input.files) : []),
    ...(output ? inFolder("output_validators/checker", output.files) : []),
    ...dataFiles(problem),
    ...submissions.files,
  ]);
  for (const { language, tex } of statements) files.set(`problem_statement/problem.${language.slice(0, 2)}.tex`, tex);
  if (main) files.set("problem_statement/problem.html", statementHtml(main, main.title, imagesOf(problem)));

  const changes = verdictChanges(problem);
  const validators = [input, output].filter((each) => each !== undefined);
  const notes = [...missingParts(problem), ...changes, ...packageNotes(problem, validators, out)];

  async function selfTest(folder: string): Promise<Failure[]> {
    // Without the language settings, a solution in a language of the teacher's own could not be run.
    const exported = { ...(await openProblem(folder, {})), languageSettings };
    const judge = await openJudge(HAS_SHELL || !output ? exported : { ...exported, judging }, runner);
    const failures = await selfTestExport(judge, submissions.reference && join(folder, submissions.reference));
    if (!input || !HAS_SHELL) return failures;
    // Both kinds of validator read stdin and answer 42 or 43, so the one can be run as the other.
    const asChecker = { kind: "checker", protocol: "kattis", path: join(folder, INPUT_VALIDATOR) } as const;
    const validating = await openJudge({ ...exported, judging: asChecker }, runner);
    return [...(await runCheckerOn(validating, "input", (each) => each.input)), ...failures];
  }
  return { files, notes, changes, noDotFiles: true, selfTest };
}

/** The files of data/. Kattis runs cases in the order of their names, which may hold only ASCII. */
function dataFiles(problem: Problem): [string, Buffer][] {
  const cases = studentCases(problem);
  return cases.flatMap((each, index): [string, Buffer][] => {
    const { input, answer } = readCase(problem, each);
    const number = String(index + 1).padStart(String(cases.length).length, "0");
    const stem = `data/${each.visible ? "sample" : "secret"}/${number}-${slug(each.name.replace(/^sample\//, "")) || "case"}`;
    return [
      [`${stem}.in`, input],
      [`${stem}.ans`, answer ?? Buffer.from(problem.answer?.(input.toString()) ?? "")],
    ];
  });
}

/** Kattis has nothing like `lines`. Comparing tokens is the nearest that rejects no right program. */
function validatorFlags({ mode, absoluteTolerance, ignoreCase }: Comparison): string {
  const tolerance = absoluteTolerance === undefined ? [] : ["float_tolerance", String(absoluteTolerance)];
  return [
    ...(ignoreCase ? [] : ["case_sensitive"]),
    ...(mode === "exact" ? ["space_change_sensitive"] : []),
    ...tolerance,
  ].join(" ");
}

/** The UUID is made from the name, so that every export of a problem has the same one. */
function uuidOf(name: string): string {
  return hashOf("stdio-judge", name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

const VERDICT_FOLDERS = {
  partial: "partially_accepted",
  // The legacy format, which we write, has no folder for these two.
  rejected: undefined,
  "brute-force": undefined,
  WA: "wrong_answer",
  TLE: "time_limit_exceeded",
  RTE: "run_time_error",
  MLE: "run_time_error",
  OLE: "run_time_error",
};

/** The right and wrong solutions, each in the folder of its verdict, and where the reference went. */
export async function submissionsOf(problem: Problem): Promise<{ files: Files; reference?: string }> {
  const { reference, accepted, mistakes } = problem;
  const programs = [
    ...[reference ?? [], accepted].flat().map((path) => ({ path, verdict: "accepted" })),
    ...mistakes.map(({ path, verdict }) => ({ path, verdict: VERDICT_FOLDERS[verdict] })),
  ];
  const files: Files = new Map();
  const paths: string[] = [];
  for (const { path, verdict } of programs) {
    if (!verdict) continue;
    const program = await makeStandalone(path, problem.languageSettings);
    // A program is never renamed, which Java would mind. One whose name is taken gets a folder of its own.
    const isTaken = paths.includes(`submissions/${verdict}/${program.name}`);
    const folder = `submissions/${verdict}${isTaken ? `/other-${paths.length}` : ""}`;
    paths.push(`${folder}/${program.name}`);
    for (const [name, bytes] of inFolder(folder, program.files)) files.set(name, bytes);
  }
  return { files, reference: reference && paths[0] };
}
