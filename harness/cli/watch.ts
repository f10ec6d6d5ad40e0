import { basename, dirname, resolve } from "node:path";
import { watch as watchFiles } from "chokidar";
import { openUncheckedAssignment } from "../problem/assignment.ts";
import { secretPrograms } from "../problem/secrets.ts";
import { chosenProblems, locateProblem } from "../problem/suite.ts";
import { openProblemProgram } from "../program/open.ts";
import { pathsOf } from "../program/submission.ts";
import { terminalLabels } from "../report/labels/terminal.ts";
import { paint, print } from "../report/terminal/output.ts";
import { UserError } from "../system/errors.ts";
import { isFolder, isJunk } from "../system/files.ts";
import type { TestOptions } from "./commands.ts";
import { complain } from "./complain.ts";
import { givenProgram } from "./program.ts";

/** An editor saves in several steps. It has finished when no file has changed for this long. */
const QUIET_MS = 120;

/** Judges now, and again whenever the program or any of the problem's files changes. Only Ctrl-C ends it. */
export async function watch(
  named: string | undefined,
  path: string | undefined,
  options: TestOptions,
  judgeOnce: () => Promise<number>,
): Promise<never> {
  const roots = new Set(await pathsToWatch(named, path, options));
  const isOwnReport = (file: string): boolean => options.junit !== undefined && resolve(options.junit) === file;
  const ignored = (file: string): boolean => isOwnReport(file) || (isJunk(basename(file)) && !roots.has(file));
  // A file is watched through its folder too, since many editors replace it instead of writing to it.
  const watchOptions = { ignoreInitial: true, ignored };
  const folders = watchFiles([...roots].filter(isFolder), watchOptions);
  const parents = watchFiles([...roots].filter((each) => !isFolder(each)).map(dirname), { ...watchOptions, depth: 0 });

  let wake = (): void => {};
  let timer: NodeJS.Timeout | undefined;
  const changed = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => wake(), QUIET_MS);
  };
  folders.on("all", changed);
  parents.on("all", (_event, file) => roots.has(file) && changed());
  // A watcher with nothing to watch never says that it is ready.
  const watchers = new Set([...roots].map((root) => (isFolder(root) ? folders : parents)));
  await Promise.all([...watchers].map((watcher) => new Promise<void>((done) => watcher.once("ready", done))));

  for (;;) {
    const saved = new Promise<void>((done) => {
      wake = done;
    });
    try {
      for (const added of (await pathsToWatch(named, path, options)).filter((each) => !roots.has(each))) {
        roots.add(added);
        if (isFolder(added)) folders.add(added);
        else parents.add(dirname(added));
      }
      await judgeOnce();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      complain(error);
    }
    console.error(paint("dim", terminalLabels().watching));
    await saved;
    if (process.stdout.isTTY) print("\x1b[2J\x1b[H");
  }
}

/** The user's program, the problem's folders, and the problem's programs and files wherever they lie. */
async function pathsToWatch(
  named: string | undefined,
  path: string | undefined,
  options: TestOptions,
): Promise<string[]> {
  const paths = path === undefined ? [] : [path];
  for (const name of chosenProblems(named, options.suite)) {
    const { folder, casesFolder } = locateProblem(name, options.suite);
    paths.push(folder, casesFolder);
    try {
      const { exercises } = await openUncheckedAssignment(name, options);
      for (const { problem } of exercises) {
        const programs = secretPrograms(problem).map((each) => openProblemProgram(each, problem.languageSettings));
        paths.push(
          problem.archive ?? problem.folder,
          ...problem.files.map((file) => file.path),
          ...programs.flatMap(pathsOf),
        );
      }
      const program = givenProgram(path, options, exercises[0]?.problem.languageSettings);
      if (program) paths.push(...pathsOf(program));
    } catch (error) {
      // Judging will report what is wrong, and the save that mends it is among the paths found so far.
      if (!(error instanceof UserError)) throw error;
    }
  }
  return paths.map((each) => resolve(each));
}
