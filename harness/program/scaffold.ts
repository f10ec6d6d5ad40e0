// What a problem puts around the source of each of its solutions. Checkers, generators and validators get none of it.
import { readFileSync } from "node:fs";
import type { Scaffold } from "../language/language.ts";
import { decodeText } from "../text/decode.ts";

/** The parts of a `Problem` that its scaffold is made from. */
interface ScaffoldParts {
  include: { name: string; path: string }[];
  calls?: Scaffold["calls"];
  settings: { ignorePrompts?: boolean };
}

export function scaffoldOf({ include, calls, settings: { ignorePrompts } }: ScaffoldParts): Scaffold {
  return {
    include: include.map(({ name, path }) => ({ name, text: decodeText(readFileSync(path)) })),
    calls,
    ignorePrompts,
  };
}

export function isEmptyScaffold({ include, ...switches }: Scaffold): boolean {
  return include.length === 0 && !Object.values(switches).some(Boolean);
}
