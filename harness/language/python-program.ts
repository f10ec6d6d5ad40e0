// The files and the commands of a Python program. Free of Node, so the practice page runs the same ones.
import { PYTHON_DRIVER_FILE, pythonDriver } from "./calls/python.ts";
import type { Scaffold, SourceSet, SourceTexts } from "./language.ts";
import { SILENCE_PROMPTS } from "./python-prompts.ts";

export interface PythonProgram {
  files: SourceTexts;
  env: Record<string, string>;
  command: string[];
  /** Fails if the entry has a syntax error. */
  syntaxCheck: string[];
}

export const PYTHON_IMPORTS = /(?<=(?:^|[:;])[ \t]{0,80})(?:import|from)[ \t][^#\n]+/gm;

/** Python imports the sitecustomize.py of this folder by itself, before whichever file it starts: the entry or our driver. */
const STARTUP_FOLDER = ".startup";
const DECLARED_ENCODING = /^((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/;
const CHECK_SYNTAX = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1]).read(), sys.argv[1], 'exec')";

export function pythonProgram(
  python: string,
  { entry, texts }: Pick<SourceSet, "entry" | "texts">,
  { include, calls, ignorePrompts }: Scaffold,
  flags: string[] = [],
): PythonProgram {
  // The text is UTF-8 by now, whatever its first lines declare.
  const files = new Map(Array.from(texts, ([path, text]) => [path, text.replace(DECLARED_ENCODING, "$1utf-8")]));
  const included = include.map(({ name }) => name);
  if (calls) files.set(PYTHON_DRIVER_FILE, pythonDriver(calls, entry, included));
  if (ignorePrompts) files.set(`${STARTUP_FOLDER}/sitecustomize.py`, SILENCE_PROMPTS);
  return {
    files,
    env: ignorePrompts ? { PYTHONPATH: STARTUP_FOLDER } : {},
    command: [python, "-B", "-X", "utf8", ...flags, `./${calls ? PYTHON_DRIVER_FILE : entry}`],
    syntaxCheck: scriptCommand(python, CHECK_SYNTAX, entry),
  };
}

/** Runs some code of ours on a file, where no module of the student's can be imported by mistake. */
export function scriptCommand(python: string, code: string, path: string): string[] {
  return [python, "-I", "-S", "-X", "utf8", "-c", code, `./${path}`];
}
