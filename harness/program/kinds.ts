// What each file of a program's folder is: junk, a source, data, or something that may hide a program.
import { posix } from "node:path";
import { isPartOf, LANGUAGES, languagesOf, languageUnder } from "../language/languages.ts";
import { VIRTUAL_ENVIRONMENT } from "../language/python.ts";
import type { LanguageSettings } from "../language/settings.ts";
import { isJunk } from "../system/files.ts";
import { stemOf } from "../system/paths.ts";
import { decodeText } from "../text/decode.ts";

/** VS Code's Code Runner leaves this file beside a program in any language. */
const SNIPPET = /(^|\/)tempCodeRunnerFile\.\w+$/;
const MACHINE_MADE = /(^|\/)(\._|\.git)|(^|\/)(\.DS_Store|__MACOSX|Thumbs\.db|desktop\.ini)$/i;
const ARCHIVE = /\.(zipx?|rar|7z|tar|t?[gx]z|t?bz2?|t?zst|lz(ma|4)?|z|cab|arj|ace|iso|dmg|jar)$/i;
const NEVER_DATA = /\.(exe|dll|pdb|o|obj|a|so|class|jar|pyc|pdf|docx?|pptx?|zip|rar|7z)$/i;

/** The extensions of files that are known to hold no program. */
const INERT_EXTENSIONS = {
  documents: "pdf md txt rst doc docx odt rtf tex ppt pptx odp xls xlsx ods html htm css",
  pictures: "png jpg jpeg gif bmp svg ico webp heic mp4 mov",
  data: "in out ans sol expected dat csv tsv log json xml yml yaml toml ini cfg properties lock",
  headers: "h hpp hh inc tpp",
  built: "exe dll so o obj a lib pdb ilk gch d class pyc cache map",
  projects: "cbp layout depend dev win sln csproj vcxproj filters user iml gradle cmake mk mf code-workspace",
};
const INERT_NAME = /^(makefile|readme|leia-?me|licen[cs]e|dockerfile)$/i;
/** A line that a program would have, and a report about one would not. */
const LINE_OF_CODE =
  /^[ \t]{0,80}(#include ?[<"]|def \w+\(|(\w+ ?= ?[\w(]{0,40})?(print|input|console\.log) ?\(|([\w ]{0,40} )?(int|void|func|fn) [mM]ain ?\(|(\w+ \*?){1,4}\w+ ?\([\w ,*[\]]*\)\s{0,4}\{)/m;
/** What a browser or a file manager adds to the name of a second copy. */
const COPY_MARK = /(?: ?\(\d+\)|(?: -)? (?:copy|c[oó]pia))+(?=\.\w+$)/i;
/** What an editor keeps of a file as it was before the last save. */
const EDITORS_BACKUP = /(~|\.(bak|save|swp))$/i;

/** As `isJunk`, but for `.vscode`, since beginners save programs in VS Code's own folder. */
export function isStudentsJunk(name: string): boolean {
  return isJunk(name) && name !== ".vscode";
}

/** The hidden file, hidden folder or Python environment that a path lies in: `lab/.git` for `lab/.git/HEAD`. */
export function findJunkIn(path: string): string | undefined {
  const names = path.split("/");
  const first = names.findIndex(
    (name, at) => isStudentsJunk(name) || VIRTUAL_ENVIRONMENT.test(`${names[at - 1]}/${name}`),
  );
  return first < 0 ? undefined : names.slice(0, first + 1).join("/");
}

/** Junk such as `.DS_Store`, in which no student would have saved work. */
export function isMachineMade(path: string): boolean {
  return MACHINE_MADE.test(path);
}

/** Environments, build output, tool settings, and what editors write by themselves. */
export function isToolOutput(path: string): boolean {
  return SNIPPET.test(path) || LANGUAGES.some(({ ignoredPaths }) => ignoredPaths?.test(path));
}

/** Whether a build in some language, the teacher's own included, may need the file: a source, or a header. */
export function isBuildInput(path: string, languageSettings: LanguageSettings): boolean {
  return languagesOf(languageSettings).some((language) => isPartOf(language, path));
}

/** Whether a program may read this file of its folder while it runs, as it would `fator.ini`. */
export function isData(path: string, languageSettings: LanguageSettings): boolean {
  return !languageUnder(languageSettings, path) && !NEVER_DATA.test(path) && !isToolOutput(path);
}

/** A source or an archive: what a student hands in, as opposed to a teacher's notes. */
export function isSourceOrArchive(path: string, languageSettings: LanguageSettings): boolean {
  return languageUnder(languageSettings, path) !== undefined || ARCHIVE.test(path);
}

/** The files of a zip that a student sent have paths such as `lab.zip/main.c`. */
export function isInZip(path: string): boolean {
  return /\.zip\//i.test(path);
}

/** `util.py` for `util (1).py`. */
export function withoutCopyMark(path: string): string {
  return path.replace(COPY_MARK, "");
}

/** A report or a picture. A README is neither. */
export function isDocument(path: string): boolean {
  const { documents, pictures } = INERT_EXTENSIONS;
  return hasExtension(path, [documents, pictures]) && !INERT_NAME.test(stemOf(path));
}

/** A file such as `ex01.in`, which a student may have tried a program on. */
export function isTestData(path: string): boolean {
  return hasExtension(path, [INERT_EXTENSIONS.data]);
}

/**
 * Whether a file that is no source may hold a program all the same: an archive, a notebook, a source in a language that
 * we lack, or code that was saved as `primeiro.txt`.
 */
export function mayHoldProgram(path: string, bytes: Buffer | undefined): boolean {
  if (hasExtension(path, ["txt"])) return !INERT_NAME.test(stemOf(path)) && looksLikeCode(bytes);
  return !hasExtension(path, Object.values(INERT_EXTENSIONS)) && !INERT_NAME.test(posix.basename(path));
}

/** Of the files that may hold a program, whether this one probably does. The rest are of kinds that we do not know. */
export function isLikelyToHoldProgram(path: string, bytes: Buffer | undefined): boolean {
  if (ARCHIVE.test(path) || hasExtension(path, ["txt ipynb"])) return true;
  return !EDITORS_BACKUP.test(path) && looksLikeCode(bytes);
}

function looksLikeCode(bytes: Buffer | undefined): boolean {
  return bytes !== undefined && LINE_OF_CODE.test(decodeText(bytes));
}

/** What a compiler makes on Linux and macOS has no extension, so only its first bytes tell. */
export function isCompiled(bytes: Buffer): boolean {
  return ["7f454c46", "cffaedfe"].includes(bytes.toString("hex", 0, 4));
}

/** Whether the bytes are a document's or an archive's, whatever the file is called. */
export function isDocumentOrArchive(bytes: Buffer): boolean {
  const start = bytes.toString("latin1", 0, 5);
  return ["%PDF", "PK\x03\x04", "Rar!", "{\\rtf", "7z\xbc\xaf"].some((signature) => start.startsWith(signature));
}

function hasExtension(path: string, lists: string[]): boolean {
  const extension = posix.extname(path).slice(1).toLowerCase();
  return lists.some((list) => list.split(" ").includes(extension));
}
