// Programs, and functions of a problem.ts, in a form that runs without the rest of the problem.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Scaffold } from "../language/language.ts";
import { JAVASCRIPT, TYPESCRIPT } from "../language/node.ts";
import type { LanguageSettings } from "../language/settings.ts";
import { currentLocale } from "../message/locale.ts";
import type { ExternalChecker, Interactor, Problem, ProblemFunction } from "../problem/model.ts";
import { sourcesUsedBy } from "../program/build.ts";
import { bundleModule, compileModule } from "../program/module.ts";
import { openProblemProgram } from "../program/open.ts";
import { isEmptyScaffold } from "../program/scaffold.ts";
import type { Submission } from "../program/submission.ts";
import { hashOf } from "../system/cache.ts";
import { UserError } from "../system/errors.ts";
import { type Files, filesUnder, isFolder } from "../system/files.ts";
import { stemOf } from "../system/paths.ts";
import { decodeText } from "../text/decode.ts";

/** Under a package.json of type "module", such as ours, Node takes a .js file for an ES module, which has no require. */
const DEFINE_REQUIRE = "var require = require || process.getBuiltinModule; // Also runs as an ES module.";

const FIRST_LINES = {
  node: (checksum: string) => `// Bundled by stdio-judge for Node 12 or later. Checksum ${checksum}.`,
  native: (checksum: string) => `/* Bundled by stdio-judge. Checksum ${checksum}. */`,
  // Python takes the first encoding that is declared, and the entry may declare another on the next line.
  python: (checksum: string) => `# Bundled by stdio-judge, with coding: utf-8 (checksum ${checksum})`,
};

export function isScript(program: Submission): boolean {
  return program.kind === "source" && [TYPESCRIPT, JAVASCRIPT].includes(program.language);
}

/** One CommonJS file for the oldest Node that an online judge runs. */
export async function bundleScript(path: string, nodePaths?: string[]): Promise<string> {
  const { text } = await bundleModule(path, { format: "cjs", target: "node12", legalComments: "inline", nodePaths });
  return withChecksum(`${DEFINE_REQUIRE}\n${text.replace(/^#!.*\n/, "")}`, "node");
}

/** Whether a file is a bundle that nobody has edited, and so may be replaced. */
export function isUntouchedBundle(path: string): boolean {
  const text = decodeText(readFileSync(path));
  const body = text.slice(text.indexOf("\n") + 1);
  return Object.values(FIRST_LINES).some((firstLine) => text === `${firstLine(checksumOf(body))}\n${body}`);
}

export function withChecksum(body: string, kind: keyof typeof FIRST_LINES): string {
  return `${FIRST_LINES[kind](checksumOf(body))}\n${body}`;
}

function checksumOf(body: string): string {
  return hashOf(body).slice(0, 8);
}

/** A program as one file, or else as a folder. */
export interface Standalone {
  /** The name of the file or the folder. */
  name: string;
  /** The entry comes first. */
  files: Files;
}

/** A solution is given its problem's `scaffold`, whose files it then leaves out. */
export async function makeStandalone(
  path: string,
  languageSettings: LanguageSettings,
  scaffold?: Scaffold,
): Promise<Standalone> {
  const program = openProblemProgram(path, languageSettings);
  const stem = stemOf(path);
  const single = (name: string, bytes: Buffer): Standalone => ({
    name,
    files: new Map([[name, bytes]]),
  });
  if (program.kind === "command") return single(basename(path), readFileSync(path));
  // A bundle would hide the functions that a scaffold calls.
  const mayBundle = !scaffold || isEmptyScaffold(scaffold);
  if (isScript(program) && mayBundle) return single(`${stem}.js`, Buffer.from(await bundleScript(program.path)));
  // Only the sources that the build uses are taken, since the reference may lie beside them.
  const texts = await sourcesUsedBy(program, scaffold);
  if (!texts) throw new UserError(`${path} does not build here, so the files that it needs are not known`);
  const [entry = ""] = texts.keys();
  if (texts.size === 1) return single(basename(entry), Buffer.from(texts.get(entry) ?? ""));
  return { name: stem, files: new Map(Array.from(texts, ([file, text]) => [`${stem}/${file}`, Buffer.from(text)])) };
}

/** Whether the problem is judged by a Kattis package's validators or their flags, which no problem.json can express. */
export function isJudgedAsKattis({ judging, cases }: Problem): boolean {
  return ("protocol" in judging && judging.protocol === "kattis") || cases.some((each) => each.comparison);
}

/** A Kattis validator may be a folder of scripts, which is copied as it is. */
export async function makeStandaloneJudge(
  { protocol, path }: ExternalChecker | Interactor,
  languageSettings: LanguageSettings,
): Promise<Standalone> {
  if (protocol === "testlib" || !isFolder(path)) return makeStandalone(path, languageSettings);
  const name = basename(path);
  return { name, files: new Map(filesUnder(path).map((file) => [`${name}/${file}`, readFileSync(join(path, file))])) };
}

/** A script made of a `problem.ts`, as `problem`, and a driver that calls it. */
export function bundleWithDriver({ path }: ProblemFunction<"check" | "validate">, driver: string): Promise<Buffer> {
  return bundleText(path, `import problem from ${JSON.stringify(`./${basename(path)}`)};\n${driver}\n`);
}

/**
 * As `bundleWithDriver`, for students' eyes. The rest of the file is shaken out, since its generator, answers and hints
 * may give a solution away.
 */
export async function bundleCheckAlone({ path, text }: ProblemFunction<"check">, driver: string): Promise<Buffer> {
  const module = readFileSync(await compileModule(path), "utf8");
  const member = text.startsWith("check(") ? text : `check: ${text}`;
  const body = module.replace(/^const require = .*\n/, "").replace(/^export \{[^}]*\};\n/m, "");
  if (!module.includes(text)) throw new UserError(`${path}: check must be written in the problem's own files`);
  return bundleText(path, `${body}\n{\nconst problem = { ${member} };\n${driver}\n}\n`);
}

async function bundleText(neighbour: string, contents: string): Promise<Buffer> {
  const stdin = { contents, resolveDir: dirname(neighbour), sourcefile: "driver.js" };
  return Buffer.from((await bundleModule(neighbour, { stdin, format: "cjs", target: "node18" })).text);
}

/** For a driver: reads a file or a descriptor as the harness would hand it to `check`. */
export const READ_TEXT = String.raw`const fs = require("fs");
const read = (file) => fs.readFileSync(file, "utf8").replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");`;

/** For a driver: `worded` gives a finding's text in the locale of this export, as `inLocale` does here. */
export function wordingForDriver(): string {
  return `const worded = (text) => text.${currentLocale()} ?? text.en ?? text.pt ?? text;\n`;
}

export function inFolder(folder: string, files: Files): [string, Buffer][] {
  return Array.from(files, ([name, bytes]) => [`${folder}/${name}`, bytes]);
}
