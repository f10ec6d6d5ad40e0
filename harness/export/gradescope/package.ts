import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build, version } from "esbuild";
import { execa } from "execa";
import { REQUIRE_SHIM } from "../../language/node.ts";
import { SUPERVISOR_FILES } from "../../launch/supervised.ts";
import { wallSeconds } from "../../launch/time-limits.ts";
import { quoted } from "../../message/message.ts";
import type { Assignment, Exercise } from "../../problem/assignment.ts";
import type { Problem } from "../../problem/model.ts";
import { openProblemProgram } from "../../program/open.ts";
import { scaffoldOf } from "../../program/scaffold.ts";
import { exportLabels as labels } from "../../report/labels/export.ts";
import { CACHE_SUBFOLDERS } from "../../system/cache.ts";
import { sum } from "../../system/collections.ts";
import { PACKAGE_ROOT, readPackageFile, VERSION } from "../../system/paths.ts";
import { excerpt } from "../../text/visible.ts";
import type { Export } from "../export.ts";
import { licencesOf } from "../licences.ts";
import type { Failure } from "../self-test.ts";
import { isScript, makeStandalone } from "../standalone.ts";
import { writeFiles } from "../write.ts";
import type { Manifest } from "./autograder.ts";
import { ship } from "./problem.ts";

/** Gradescope's defaults. Gradescope stops an autograder that passes either limit, and the student gets 0. */
const CONTAINER = { minutes: 10, memoryMb: 768 };
const HARNESS_MB = 150;

/** An autograder that carries its own copy of the harness, so that it grades as this version does. */
export async function autograder(
  assignment: Assignment,
  options: Pick<Manifest, "maxScore" | "entry">,
): Promise<Export> {
  const { isSingle } = assignment;
  const exercises: Exercise[] = [];
  const problemFiles: [string, Buffer][] = [];
  for (const [index, exercise] of assignment.exercises.entries()) {
    const { shipped, files } = await ship(
      exercise.problem,
      exercise.label === undefined ? "" : `exercises/${index + 1}/`,
    );
    exercises.push({ ...exercise, problem: shipped });
    for (const file of files) problemFiles.push(file);
  }
  const manifest: Manifest = { exercises, isSingle, maxScore: options.maxScore, entry: options.entry };
  const files: Export["files"] = new Map<string, Buffer | string>([
    ["setup.sh", readPackageFile("harness/export/gradescope/setup.sh").replace("ESBUILD_VERSION", version)],
    [
      "run_autograder",
      readPackageFile("harness/export/gradescope/run_autograder").replace(
        "CACHE_SUBFOLDERS",
        CACHE_SUBFOLDERS.join(" "),
      ),
    ],
    ["package.json", `${JSON.stringify({ name: "stdio-judge-autograder", version: VERSION, private: true })}\n`],
    ["manifest.json", `${JSON.stringify(manifest, null, 1)}\n`],
    ...SUPERVISOR_FILES.map((path) => [path, readPackageFile(path)] as const),
    ...(await bundleHarness()),
    ...problemFiles,
  ]);
  const problems = exercises.map(({ problem }) => problem);
  const notes = [labels().setPoints(options.maxScore), ...containerNotes(problems)];
  const languages = problems.flatMap(({ languageSettings }) => Object.entries(languageSettings.languages ?? {}));
  const ownLanguages = new Set(languages.flatMap(([id, { run }]) => (run ? id : [])));
  if (ownLanguages.size > 0) notes.push(labels().ownLanguages([...ownLanguages]));
  if (assignment.latePenalty) notes.push(labels().noLateness);
  return { files, notes, changes: [], selfTest: selfTestAutograder };
}

function containerNotes(problems: Problem[]): string[] {
  const minutes = sum(problems.map(({ cases, limits }) => cases.length * wallSeconds(limits))) / 60;
  const memoryMb = Math.max(...problems.map(({ limits }) => limits.memoryLimit)) + HARNESS_MB;
  const notes: string[] = [];
  if (minutes >= CONTAINER.minutes) notes.push(labels().tooSlow(Math.ceil(minutes), CONTAINER.minutes));
  if (memoryMb > CONTAINER.memoryMb) notes.push(labels().tooLarge(Math.ceil(memoryMb), CONTAINER.memoryMb));
  return notes;
}

/** Starts the exported harness itself. A script is bundled first, since only setup.sh gives that harness esbuild. */
async function selfTestAutograder(folder: string, { name, problem }: Exercise): Promise<Failure[]> {
  const { reference, languageSettings } = problem;
  let program = reference;
  if (reference && isScript(openProblemProgram(reference, languageSettings))) {
    const script = await makeStandalone(reference, languageSettings, scaffoldOf(problem));
    writeFiles(script, dirname(folder));
    program = join(dirname(folder), script.name);
  }
  const args = ["harness/autograder.mjs", "--rehearse", name, ...(program ? [program] : [])];
  const { failed, stdout, stderr } = await execa(process.execPath, args, { cwd: folder, reject: false });
  if (!failed) return JSON.parse(stdout);
  return [{ kind: "program", subject: "the autograder", verdict: "JE", message: quoted(excerpt(stderr)) }];
}

/** Minifying also drops the paths of this machine. iconv-lite is bundled apart, because the harness loads it by name. */
async function bundleHarness(): Promise<[string, string][]> {
  const options = {
    absWorkingDir: PACKAGE_ROOT,
    bundle: true,
    platform: "node",
    target: "node20",
    minify: true,
    write: false,
    metafile: true,
  } as const;
  const main = await build({
    ...options,
    entryPoints: ["harness/export/gradescope/autograder.ts"],
    format: "esm",
    banner: { js: REQUIRE_SHIM },
  });
  const iconv = await build({ ...options, entryPoints: [createRequire(import.meta.url).resolve("iconv-lite")] });
  return [
    ["harness/autograder.mjs", main.outputFiles[0]?.text ?? ""],
    ["harness/LICENSES.txt", licencesOf(main.metafile)],
    ["node_modules/iconv-lite/index.js", iconv.outputFiles[0]?.text ?? ""],
  ];
}
