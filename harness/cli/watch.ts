import { basename, dirname, resolve } from "node:path";
import { watch as watchFiles } from "chokidar";
import { locateAndUnpack } from "../problem/open.ts";
import { hasAssignmentFile, readDefaults, readSettings } from "../problem/settings-file.ts";
import { chosenProblems, locateProblem } from "../problem/suite.ts";
import { pathsOf } from "../program/submission.ts";
import { terminalLabels } from "../report/labels/terminal.ts";
import { paint, print } from "../report/terminal/output.ts";
import { UserError } from "../system/errors.ts";
import { isFolder, isJunk } from "../system/files.ts";
import type { TestOptions } from "./commands.ts";
import { complain } from "./complain.ts";
import { chosenProgram } from "./program.ts";

/** An editor saves in several steps. It has finished when no file has changed for this long. */
const QUIET_MS = 120;

/** Judges now, and again whenever the program, the cases or the checker change. Only Ctrl-C ends it. */
export async function watch(
  named: string | undefined,
  path: string | undefined,
  options: TestOptions,
  judgeOnce: () => Promise<number>,
): Promise<never> {
  const locations = chosenProblems(named, options.suite).map((name) => locateProblem(name, options.suite));
  const folder = (await locateAndUnpack(named ?? locations[0]?.folder ?? ".", options)).folder;
  const programPaths = (): string[] => {
    if (options.assignment || hasAssignmentFile(folder)) return path === undefined ? [] : [path];
    const settings = { ...readDefaults(dirname(folder)), ...readSettings(folder) };
    const program = chosenProgram(path, options, settings);
    return program ? pathsOf(program) : [];
  };
  const watched = (): string[] =>
    [
      ...locations.flatMap(({ folder, casesFolder }) => [folder, casesFolder]),
      ...(options.checker ? [options.checker] : []),
      ...(path && isFolder(path) ? [path] : []),
      ...programPaths(),
    ].map((each) => resolve(each));
  const roots = new Set(watched());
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
  const watchers = [...roots].every(isFolder) ? [folders] : [folders, parents];
  await Promise.all(watchers.map((watcher) => new Promise<void>((done) => watcher.once("ready", done))));

  for (;;) {
    const saved = new Promise<void>((done) => {
      wake = done;
    });
    try {
      for (const file of watched().filter((each) => !roots.has(each))) {
        roots.add(file);
        parents.add(dirname(file));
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
