// A C or C++ program as one file. The compiler has told which files it read, but its preprocessor cannot join them: it
// would settle each #if for this machine, and not for the judge's.
import { readFileSync, realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { languageOf } from "../../language/languages.ts";
import { identifiersIn, withoutComments } from "../../language/outline.ts";
import { pathsOf, type SourceSubmission } from "../../program/submission.ts";
import { hashOf } from "../../system/cache.ts";
import { remember } from "../../system/collections.ts";
import { UserError } from "../../system/errors.ts";
import { isFile } from "../../system/files.ts";
import { isWithin, toPosix } from "../../system/paths.ts";
import { decodeText } from "../../text/decode.ts";

/** The file that `#include <name>` or `#include "name"` means in the file `from`, if that is one of the author's. */
type FindHeader = (written: string, from: string) => string | undefined;

const GUARD = /^[ \t]*#\s*(?:ifndef\s+|if\s*!\s*defined[\s(]+)(?<macro>\w+)\)?\s*#\s*define\s+\k<macro>(?: +1)?\s*$/m;
const PRAGMA_ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;
const MACRO_NAME = /(?<=^[ \t]*#[ \t]*define[ \t]+)[a-z]\w*/gim;
const TOKEN = new RegExp(
  [
    // Comments and literals are matched so that nothing inside them is. A number may hold a quote, as in 1'000.
    /\/\/.*|\/\*[\s\S]*?\*\/|R"(?<mark>\w*)\([\s\S]*?\)\k<mark>"|"(?:\\.|[^"\\\n])*"|\b\d[\w']*|'(?:\\.|[^'\\\n])*'/,
    /^[ \t]*#[ \t]*include[ \t]*(?<included>"[^"\n]+"|<[^>\n]+>)/,
    /__has_include *\( *(?<asked>"[^"\n]+"|<[^>\n]+>) *\)/,
    /^[ \t]*#[ \t]*(?<conditional>if|el|endif)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

/** `read` are the files that the program's build read, and `flags` the compiler's. */
export function joinNative(program: SourceSubmission, read: string[], flags: string[] = []): string {
  const entry = resolve(program.path);
  const own = pathsOf(program).map((path) => resolve(path));
  const flagged = flags.join("\n").match(/(?<=^-(?:I|isystem)\n?).+/gm) ?? [];
  const findHeader = openHeaderFinder(own, [...flagged, ...(program.libraries?.folders ?? [])], read);
  const sources = own.filter((path) => path !== entry && read.includes(path) && languageOf(path) === program.language);
  const included = new Set([entry, ...sources].flatMap((path) => [...expand(path, findHeader).inlined.keys()]));

  // The entry comes last, since a contestant's macros, such as `#define int long long`, would change the other sources.
  const earlier = new Set<string>();
  const units = [...sources.filter((path) => !included.has(realpathSync(path))), entry];
  refuseSharedStatics(units);
  const parts = units.map((path) => {
    const repeated = [...expand(path, findHeader).inlined.keys()].filter((header) => earlier.has(header));
    refuseReconfigured(path, repeated);
    const { text, inlined } = expand(path, findHeader, earlier);
    for (const [header, isCertain] of inlined) if (isCertain) earlier.add(header);
    if (path === entry) return text;
    const macros = new Set(readSource(path).match(MACRO_NAME));
    return `/* ${basename(path)} */\n${text}\n${Array.from(macros, (name) => `#undef ${name}\n`).join("")}`;
  });
  return parts.join("\n");
}

/** In one file, C would make one variable of two that are `static` under the same name, and give no error. */
function refuseSharedStatics(units: string[]): void {
  const owners = new Map<string, string>();
  for (const path of units) {
    const declarations = withoutComments(readSource(path)).match(/^static\b[^;({]*/gm) ?? [];
    for (const name of declarations.flatMap((each) => `${each};`.match(/(?<!=\s*)\b[a-z_]\w*(?=\s*[=;,[])/gi) ?? [])) {
      const owner = remember(owners, name, () => path);
      if (owner === path) continue;
      throw new UserError(
        `${basename(owner)} and ${basename(path)} both have a static ${name}; rename one to bundle them`,
      );
    }
  }
}

/** A header comes once, so a macro that a later source defines before including it would have no effect on it. */
function refuseReconfigured(source: string, headers: string[]): void {
  const text = readSource(source);
  for (const header of headers) {
    const above = withoutComments(text.slice(0, Math.max(0, text.indexOf(basename(header)))));
    const names = identifiersIn(withoutComments(readSource(header)));
    const macro = above.match(MACRO_NAME)?.find((name) => names.includes(name));
    if (!macro) continue;
    throw new UserError(
      `${basename(source)} defines ${macro} for ${basename(header)}, which another source includes too; define it in the header to bundle them`,
    );
  }
}

function openHeaderFinder(own: string[], libraries: string[], read: string[]): FindHeader {
  const system = read.filter((path) => !own.includes(path) && !libraries.some((folder) => isWithin(path, folder)));
  return (written, from) => {
    const name = written.slice(1, -1).replace(/\\+/g, "/");
    const isQuoted = written.startsWith('"');
    // On macOS, authors keep a bits/stdc++.h of their own, in place of the one that judges have.
    if (name.startsWith("bits/")) return undefined;
    const inFolders = [...(isQuoted ? [dirname(from)] : []), ...libraries].map((folder) => resolve(folder, name));
    // A build also searches all of the program's folders, in any letter case, but for <name> the system's come first.
    const ending = `/${name.replace(/^(\.\.?\/)+/, "")}`.toLowerCase();
    const fits = (path: string): boolean => toPosix(path).toLowerCase().endsWith(ending);
    const nearby = own.filter(fits);
    const taken = isQuoted || !system.some(fits) ? nearby.filter((path) => read.includes(path)) : [];
    const found = [...inFolders, ...taken, ...(isQuoted ? nearby : [])].find(isFile);
    return found && realpathSync(found);
  };
}

/**
 * A source with the author's headers in place of their #include. A guarded header is left out where it is certain to
 * have come before, and so is any among `earlier`. `inlined` says of each header whether it came outside every #if.
 */
function expand(
  source: string,
  findHeader: FindHeader,
  earlier = new Set<string>(),
): { text: string; inlined: Map<string, boolean> } {
  const inlined = new Map<string, boolean>();
  // For the top level and each open #if, the headers that need not come again. An #if may be false on the judge.
  const scopes = [new Set(earlier)];

  function inline(path: string, parents: string[]): string {
    if (parents.includes(path) || scopes.some((scope) => scope.has(path))) return "";
    inlined.set(path, inlined.get(path) || scopes.at(-1) === scopes[0]);
    const plain = readSource(path);
    const macro = `BUNDLED_${hashOf(basename(path), plain).slice(0, 8)}`;
    const text = PRAGMA_ONCE.test(plain)
      ? `#ifndef ${macro}\n#define ${macro}\n${plain.replace(PRAGMA_ONCE, "")}\n#endif`
      : plain;
    if (GUARD.test(text) && /#\s*endif[^#;]*$/.test(text)) scopes.at(-1)?.add(path);
    return `/* ${basename(path)} */\n${expandText(text, [...parents, path]).trimEnd()}\n`;
  }

  function expandText(text: string, parents: string[]): string {
    const from = parents.at(-1) ?? source;
    const guardAt = text.search(GUARD);
    return text.replace(TOKEN, (token, ...rest) => {
      const [offset, , { included, asked, conditional }] = rest.slice(-3);
      if (conditional === "el" || conditional === "endif") scopes.pop();
      // What a guard encloses has been included either now or before, so a guard shares the scope around it.
      if (conditional === "if" || conditional === "el") scopes.push((offset === guardAt && scopes.at(-1)) || new Set());
      if (asked) return findHeader(asked, from) ? "1" : token;
      const header = included && findHeader(included, from);
      return header ? inline(header, parents) : token;
    });
  }

  return { text: expandText(readSource(source), [source]), inlined };
}

function readSource(path: string): string {
  return decodeText(readFileSync(path));
}
