// How each language lets a teacher's driver start a solution's code. Two things stand in the way: the solution may have
// a `main` of its own, and its file may not have the name that the driver asks for, as `ana.py` and `ref.py` have not.
import { posix } from "node:path";
import type { DriverContext, DriverEdits, SourceSet } from "./language.ts";
import { withoutComments } from "./outline.ts";

const C_SOURCE_INCLUDE = /(?<=#[ \t]{0,80}include[ \t]{0,80}")[^"\n]+\.(?:c|cc|cpp|cxx)(?=")/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+(\S+)[ \t]+import\b|import[ \t]+([^#;\n]+))/gm;
const LIST_NOT_INSTALLED =
  "import importlib.util, sys; print(*(name for name in sys.argv[1:] if not importlib.util.find_spec(name)))";
const RELATIVE_IMPORT = /(?<=\b(?:from|import|require)[\s(]{0,40}["'`])\.\/[^"'`\n]*/g;

/** GNU's linker keeps the first of two mains. With such a linker, a main is renamed only if the driver includes its file. */
export function fitNativeDriver({ entry, texts }: SourceSet, driver: string, keepsFirstMain: boolean): DriverEdits {
  const included = new Set(keepsFirstMain ? [] : texts.keys());
  const driverText = textIn(texts, driver).replace(C_SOURCE_INCLUDE, (name) => {
    const path = [...texts.keys()].find((each) => posix.basename(each) === posix.basename(name));
    included.add(path ?? entry);
    return path ? name : posix.basename(entry);
  });
  const renamed = Array.from(included, (path): [string, string] => [path, renameMain(textIn(texts, path))]);
  return [...renamed, [driver, driverText]];
}

/** Any number of classes may have a main, but the driver and the solution cannot both be `Main`. */
export function fitJavaDriver({ entry, texts }: SourceSet, driver: string): DriverEdits {
  return [[driver, renameSharedClass(textIn(texts, driver), textIn(texts, entry), ["Main", posix.parse(driver).name])]];
}

export function fitCsharpDriver({ entry, texts }: SourceSet, driver: string): DriverEdits {
  return [
    [driver, renameSharedClass(textIn(texts, driver), textIn(texts, entry), ["Program"])],
    [entry, renameMain(textIn(texts, entry))],
  ];
}

export function fitGoDriver({ entry, texts }: SourceSet): DriverEdits {
  return [[entry, renameMain(textIn(texts, entry))]];
}

export function fitRustDriver({ entry, texts }: SourceSet, driver: string): DriverEdits {
  const pointAtEntry = (declaration: string, name: string): string =>
    hasModule(texts.keys(), driver, name)
      ? declaration
      : `#[path = ${JSON.stringify(posix.basename(entry))}] ${declaration}`;
  return [[driver, textIn(texts, driver).replace(/\b(?:pub )?mod (\w+);/g, pointAtEntry)]];
}

export function fitNodeDriver({ entry, texts }: SourceSet, driver: string, context: DriverContext): DriverEdits {
  const text = textIn(texts, driver);
  const moduleOf = (specifier: string): string => specifier.replace(/\.\w+$/, "");
  const specifiers = text.match(RELATIVE_IMPORT) ?? [];
  if (specifiers.every((specifier) => isTeachers(context, driver, moduleOf(specifier)))) return undefined;
  const pointAtEntry = (specifier: string): string =>
    hasModule(texts.keys(), driver, moduleOf(specifier)) ? specifier : `./${posix.basename(entry)}`;
  return [[driver, text.replace(RELATIVE_IMPORT, pointAtEntry)]];
}

/** A module that the driver imports, and that is neither sent nor installed, is made to load the entry. */
export async function fitPythonDriver(
  { entry, texts }: SourceSet,
  driver: string,
  context: DriverContext,
): Promise<DriverEdits> {
  const text = textIn(texts, driver);
  const imported = [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, list = ""]) =>
    (from ?? list).split(",").flatMap((name) => /^\s*([\p{L}\p{N}_]+)/u.exec(name)?.[1] ?? []),
  );
  const { name: stem, base } = posix.parse(entry);
  const isQuoted = [stem, base].some((name) => text.replaceAll("'", '"').includes(`"${name}"`));
  if (imported.includes(stem) || isQuoted) return [];

  const wanted = imported.filter((name) => !isTeachers(context, driver, name));
  const notSent = wanted.filter((name) => !hasModule(texts.keys(), driver, name));
  const command = [context.tools.tool, "-X", "utf8", "-c", LIST_NOT_INSTALLED, ...notSent];
  const { stdout } = await context.run(command, new Map());
  const missing = new TextDecoder().decode(stdout).match(/\S+/g) ?? [];
  if (missing.length === 0 && notSent.length === wanted.length) return undefined;
  // The code is compiled under its own file's name, so that a traceback has the student's lines.
  const loader = `import os as _os
with open(_os.path.join(_os.path.dirname(__file__), ${JSON.stringify(base)}), "rb") as _file:
    exec(compile(_file.read(), _file.name, "exec"))\n`;
  return missing.map((name) => [posix.join(posix.dirname(driver), `${name}.py`), loader]);
}

/** Whether a file, of any extension, or a folder has this name beside the driver. */
function hasModule(paths: Iterable<string>, driver: string, name: string): boolean {
  const wanted = posix.join(posix.dirname(driver), name);
  return [...paths].some((path) => path.replace(/\.\w+$/, "") === wanted || path.startsWith(`${wanted}/`));
}

function isTeachers({ scaffold }: DriverContext, driver: string, module: string): boolean {
  const paths = scaffold.include.map(({ name }) => name);
  return hasModule(paths, driver, module);
}

/** The new name is as long as the old one, so that every column stays where it was. */
function renameMain(text: string): string {
  return replaceInCode(text, /\b[mM]ain(?=\s*\()/g, "mai_");
}

function renameSharedClass(driverText: string, entryText: string, names: string[]): string {
  const declared = (text: string): string[] => withoutComments(text).match(/(?<=\bclass\s{1,20})\w+/g) ?? [];
  const shared = names.find((name) => declared(driverText).includes(name) && declared(entryText).includes(name));
  return shared ? replaceInCode(driverText, new RegExp(`\\b${shared}\\b`, "g"), `${shared}Driver`) : driverText;
}

/** Replaces outside comments and string literals. */
function replaceInCode(text: string, pattern: RegExp, replacement: string): string {
  const code = withoutComments(text);
  return text.replace(pattern, (found, at: number) => (code.startsWith(found, at) ? replacement : found));
}

function textIn(texts: SourceSet["texts"], path: string): string {
  return texts.get(path) ?? "";
}
