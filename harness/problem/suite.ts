import { basename, dirname, join, resolve } from "node:path";
import { Refusal } from "../message/message.ts";
import { UserError } from "../system/errors.ts";
import { isFile, isFolder, namesIn } from "../system/files.ts";
import { PACKAGE_ROOT } from "../system/paths.ts";
import { caseFileStem, isCaseFile } from "./case-files/case-files.ts";
import { refuseUnsupported } from "./case-files/unsupported.ts";

export interface ProblemLocation {
  name: string;
  folder: string;
  casesFolder: string;
  inSuite: boolean;
  /** Where the problem shares `casesFolder` with others, the paths in it that are this problem's. */
  paths?: string[];
  /** The path of the zip, if the problem is one. Until it is unpacked, both folders have this path too. */
  archive?: string;
}

/** The folder that was asked for, else the current one if it is a suite, else the packaged suite. */
export function findSuite(asked: string | undefined): string {
  if (asked === undefined) return isSuite(".") ? resolve(".") : PACKAGE_ROOT;
  if (isSuite(asked)) return resolve(asked);
  throw new UserError(`${asked} is not a suite: it needs the folders problems/ and fixtures/`);
}

export function problemNames(suite: string): string[] {
  return namesIn(join(suite, "problems")).filter((name) => isFolder(join(suite, "problems", name)));
}

/** The problem that was named, else all of the suite's. */
export function chosenProblems(named: string | undefined, askedSuite: string | undefined): string[] {
  const suite = findSuite(askedSuite);
  const names = named === undefined ? problemNames(suite) : [named];
  if (names.length === 0) throw new UserError(`${join(suite, "problems")} holds no problem; judge new makes one`);
  return names;
}

function isSuite(folder: string): boolean {
  return isFolder(join(folder, "problems")) && isFolder(join(folder, "fixtures"));
}

/** `named` is a name in the suite, or the path of a folder, a zip or a file of cases. */
export function locateProblem(named: string, askedSuite: string | undefined): ProblemLocation {
  const suite = findSuite(askedSuite);
  const names = problemNames(suite);
  const folder = names.includes(named) ? join(suite, "problems", named) : resolve(named);
  const name = basename(folder).normalize("NFC");
  if (dirname(folder) === join(suite, "problems") && isFolder(folder)) {
    return { name, folder, casesFolder: join(suite, "fixtures", basename(folder)), inSuite: true };
  }
  if (named !== "" && isFolder(folder)) return { name, folder, casesFolder: folder, inSuite: false };
  if (isFile(folder) && isCaseFile(folder)) {
    const parent = dirname(folder);
    return { name: caseFileStem(name), folder: parent, casesFolder: parent, inSuite: false, paths: [basename(folder)] };
  }
  if (isFile(folder) && /\.(zip|kpp)$/i.test(folder)) {
    return { name: name.replace(/\.\w+$/, ""), folder, casesFolder: folder, inSuite: false, archive: folder };
  }
  if (isFile(folder) && /\.(rar|7z|tar|t?gz|xz|bz2)$/i.test(folder)) {
    throw new UserError(`${named} is an archive that cannot be read here; unpack it, or make it a zip`);
  }
  if (isFile(folder)) {
    refuseUnsupported(named);
    throw new Refusal({ code: "file-as-problem", path: named });
  }
  if (/[\\/]/.test(named)) throw new Refusal({ code: "no-such-cases", path: named });
  throw new Refusal({ code: "unknown-problem", name: named, known: names });
}
