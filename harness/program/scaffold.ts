// What a problem puts around the source of each of its solutions. Checkers, generators and validators get none of it.
import { readFileSync } from "node:fs";
import type { IncludedFile, Scaffold } from "../language/language.ts";
import { UserError } from "../system/errors.ts";
import { decodeText } from "../text/decode.ts";

interface ListedFile {
  name: string;
  path: string;
}

/** The parts of a `Problem` that its scaffold is made from. */
interface ScaffoldParts {
  include: ListedFile[];
  handout?: ListedFile[];
  files?: ListedFile[];
  calls?: Scaffold["calls"];
  settings: { ignorePrompts?: boolean };
}

export function scaffoldOf({ include, handout = [], files = [], calls, settings }: ScaffoldParts): Scaffold {
  const { ignorePrompts } = settings;
  const headers = [...handout, ...files].filter(({ name }) => /\.(h|hh|hpp)$/i.test(name));
  return {
    include: include.map(readIncluded),
    givenHeaders: headers.length > 0 ? headers.map(readIncluded) : undefined,
    calls,
    ignorePrompts,
  };
}

function readIncluded({ name, path }: ListedFile): IncludedFile {
  const text = decodeText(readFileSync(path));
  if (!text.includes("\0")) return { name, text };
  throw new UserError(`"include" matches ${name}, which is not text; list sources there, and other data under "files"`);
}

export function isEmptyScaffold({ include, ...switches }: Scaffold): boolean {
  return include.length === 0 && !Object.values(switches).some(Boolean);
}
