// What a problem puts around the source of each of its solutions. Checkers, generators and validators get none of it.
import { readFileSync } from "node:fs";
import type { IncludedFile, Scaffold } from "../language/language.ts";
import { UserError } from "../system/errors.ts";
import { decodeText } from "../text/decode.ts";

/** The parts of a `Problem` that its scaffold is made from. */
interface ScaffoldParts {
  include: { name: string; path: string }[];
  calls?: Scaffold["calls"];
  settings: { ignorePrompts?: boolean };
}

export function scaffoldOf({ include, calls, settings: { ignorePrompts } }: ScaffoldParts): Scaffold {
  return {
    include: include.map(readIncluded),
    calls,
    ignorePrompts,
  };
}

function readIncluded({ name, path }: ScaffoldParts["include"][number]): IncludedFile {
  const text = decodeText(readFileSync(path));
  if (!text.includes("\0")) return { name, text };
  throw new UserError(`"include" matches ${name}, which is not text; list sources there, and other data under "files"`);
}

export function isEmptyScaffold({ include, ...switches }: Scaffold): boolean {
  return include.length === 0 && !Object.values(switches).some(Boolean);
}
