import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { openExplainer } from "../diagnose/explain.ts";
import { joinNative } from "../export/one-file/native.ts";
import { findImports, joinPython } from "../export/one-file/python.ts";
import { bundleScript, isScript, isUntouchedBundle, withChecksum } from "../export/standalone.ts";
import { type BuiltSubmission, buildSubmission, referenceProgram } from "../judge/built-submission.ts";
import { type Judge, openJudge } from "../judge/judge.ts";
import { C, CPP } from "../language/native.ts";
import { PYTHON } from "../language/python.ts";
import { flagsFor } from "../language/settings.ts";
import { withRunner } from "../launch/runner.ts";
import { quoted } from "../message/message.ts";
import { type Problem, withAnsweredCases } from "../problem/model.ts";
import { openUnchecked, requireCases } from "../problem/open.ts";
import { build } from "../program/build.ts";
import { fromText, type SourceSubmission } from "../program/submission.ts";
import { resultJson } from "../report/formats/json.ts";
import { commandLabels as labels } from "../report/labels/commands.ts";
import { print, printJson } from "../report/terminal/output.ts";
import { drawNote, drawResult } from "../report/terminal/result.ts";
import { UserError } from "../system/errors.ts";
import { isFile, writeWhole } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { decodeText } from "../text/decode.ts";
import { visible } from "../text/visible.ts";
import type { BundleOptions } from "./commands.ts";
import { applyLocaleAndWarn, exitStatus, readOperands, refuseSwapped } from "./program.ts";
import { findUserProgram, programFolderOf } from "./user-programs.ts";

/** Newer syntax is rewritten for Node 12. Newer functions cannot be, and the bundle is tested on this Node only. */
const AFTER_NODE_12 =
  /\.(?:replaceAll|at|findLast(?:Index)?|toSorted|toReversed|toSpliced)(?=\()|\b(?:structuredClone|Object\.(?:hasOwn|groupBy)|Map\.groupBy|Promise\.any)(?=\()|\b(?:fs|readline|timers|stream)\/promises|stream\/consumers/g;
const CODEFORCES_BYTES = 65_535;

interface Bundle {
  text: string;
  /** What may keep the bundle from working on a judge, though it passes here. */
  notes: string[];
  /** The entry's own file would do as well as the bundle. */
  isNeedless?: boolean;
  /** The bundle's build, or else the failed build of the program's own files. */
  built: BuiltSubmission;
}

export async function bundle(first: string, second: string | undefined, options: BundleOptions): Promise<number> {
  refuseSwapped("bundle", first, second, options);
  const [named, given] = readOperands(first, second, options);
  const opened = applyLocaleAndWarn(await openUnchecked(named, { ...options, environment: process.env }));
  // A bundle has the bundler's own loops and functions, so the source rules would blame the user for those.
  const problem = withAnsweredCases({ ...opened, settings: { ...opened.settings, sourceRules: [] } });
  if (problem.cases.length === 0) requireCases(opened, opened.cases);
  const path = given ?? programFolderOf([problem], named);
  const found = await findUserProgram(problem, path, options);
  const program =
    found?.status === "found" ? found.candidates[0].open() : (found?.submission ?? referenceProgram(problem));
  if (program.kind !== "source" || !(isScript(program) || [C, CPP, PYTHON].includes(program.language))) {
    const name = path ?? `the solution of ${problem.name}`;
    throw new UserError(`${name} is not C, C++, Python, TypeScript or JavaScript, so it cannot be bundled`);
  }
  const { out = defaultOut(problem, program) } = options;
  if (out === "-" && options.json) throw new UserError("--out - and --json both want stdout");
  if (out !== "-" && existsSync(out) && !(isFile(out) && isUntouchedBundle(out))) {
    throw new UserError(`${out} exists and is not an earlier bundle, or has been edited; name another file with --out`);
  }

  const { text, notes, isNeedless, result } = await withRunner(options.jobs, async (runner) => {
    const judge = await openJudge(problem, runner);
    const { built, ...made } = await (isScript(program) ? makeScriptBundle : makeBundle)(judge, program);
    const isReference = path === undefined;
    return { ...made, result: await openExplainer(judge, { diagnosis: false })({ ...built, isReference }) };
  });
  const passes = result.verdict === "AC";
  const bytes = Buffer.byteLength(text);
  if (bytes > CODEFORCES_BYTES) notes.push(labels().tooLarge);
  if (passes && isNeedless) notes.push(labels().asItIs(displayPath(program.path)));
  if (passes && out === "-") process.stdout.write(text);
  else if (passes) writeWhole(out, text);

  const ending = passes
    ? labels().wroteBundle(out === "-" ? labels().theBundle : visible(out), (bytes / 1024).toFixed(1))
    : labels().wroteNothing;
  const report = [drawResult(result), ending, ...notes.map((note) => drawNote(quoted(note)))].join("\n");
  if (options.json) printJson({ out: passes ? out : null, bytes, notes, results: [resultJson(result)] });
  else (out === "-" ? console.error : print)(report);
  return exitStatus([result.verdict]);
}

/** Contestants often name a program as its problem, and then the bundle needs another name. */
function defaultOut({ name }: Problem, program: SourceSubmission): string {
  const extension = isScript(program) ? ".js" : program.language.extensions[0];
  return resolve(name + extension) === resolve(program.path) ? `${name}.bundle${extension}` : name + extension;
}

async function makeScriptBundle(judge: Judge, program: SourceSubmission): Promise<Bundle> {
  const text = await bundleScript(program.path, program.libraries?.folders);
  const tooNew = [...new Set(text.match(AFTER_NODE_12))];
  const notes = tooNew.length > 0 ? [labels().tooNew(tooNew.join(", "))] : [];
  return {
    text,
    notes,
    built: await buildSubmission(judge, { ...fromText("bundle.cjs", text), label: labels().theBundle }),
  };
}

/** Builds the program to learn what it is made of, and then the bundle alone, with no library in reach. */
async function makeBundle(judge: Judge, program: SourceSubmission): Promise<Bundle> {
  const { language } = program;
  const languageSettings = { languages: judge.problem.languageSettings.languages };
  const whole = await buildSubmission(judge, program, false, { languageSettings });
  const own = whole.submission as SourceSubmission;
  // A Python program imports the teacher's files, which must stay out of the bundle.
  const built = language === PYTHON ? await build(own, judge.runner) : whole.built;
  if (built.kind === "failure") return { text: "", notes: [], built: whole };

  const notes: string[] = [];
  let body: string;
  if (language === PYTHON) {
    const imports = await findImports(built, judge.runner);
    body = joinPython(decodeText(readFileSync(program.path)), imports);
    if (imports.neededMinor > 8) notes.push(labels().needsPython(`3.${imports.neededMinor}`));
    if (imports.installed.length > 0) notes.push(labels().needsPackages(imports.installed.join(", ")));
  } else {
    body = joinNative(own, (await built.pathsRead?.()) ?? [], flagsFor(language, languageSettings));
  }
  const text = withChecksum(body, language === PYTHON ? "python" : "native");
  const alone = { ...fromText(`bundle${language.extensions[0]}`, text), label: labels().theBundle };
  // With a note, the file depends on something that the judge may lack.
  const isNeedless = notes.length === 0 && body === readFileSync(program.path, "utf8").replaceAll("\r\n", "\n");
  return { text, notes, isNeedless, built: await buildSubmission(judge, alone, false, { languageSettings }) };
}
