// What a program has, in all or at one line. Advice names a construct only if it is found here.

import { spansAround } from "../../language/diagnostics/conditions.ts";
import type { Site } from "../../language/diagnostics/diagnostics.ts";
import { bracedFunctionsIn, definitionsIn, type Loop, loopsIn, namesCalledIn } from "../../language/outline.ts";
import type { Construct } from "../../message/finding.ts";

const PRINTS = /\b(?:f?print\w*|f?put(?:s|c|char)|cout|write\w*|log)\b/i;
const READS = /\b(?:f?scan\w*|f?get(?:s|c|char|line)|cin|input|read\w*|next\w*)\b/i;

/** Each test gets the code of the site's line, or of its whole file if it has no line, and the loops around that. */
const CONSTRUCTS: Record<Construct, (code: string, loops: Loop[], site: Site) => boolean> = {
  loop: (_code, loops) => loops.length > 0,
  "printing-loop": (_code, loops) => loops.some(({ repeated }) => PRINTS.test(repeated)),
  "reading-loop": (_code, loops) => loops.some(dependsOnInput),
  print: (code) => code.split("\n").some((line) => PRINTS.test(line) && !/\b(?:std|c)?err(?:or)?\b/i.test(line)),
  input: (code) => /\b(?:input|stdin)\b/.test(code),
  pause: (code) => /sleep|pause|delay|timeout/i.test(code),
  "unused-read": (code) =>
    /(?:^|[;{:])[ \t]*(?:new )?(?:[\w.]+(?:\([\w.]*\))?\.)?(?:input|next\w*|Read\w*) *\(/m.test(code),
  assignment: (code) => /=\s*[^\s{]/.test(code),
  index: (code) => code.includes("["),
  scanf: (code) => /\b[fs]?scanf\b/.test(code),
  division: (code) => code.includes("/"),
  // A string is often declared far from the line that misuses it.
  "c-string": (_code, _loops, site) => /\bchar\b[^;(){}]{0,200}[[*]/.test(site.code),
};

export function constructsAt(site: Site): Construct[] {
  const loops = loopsAround(site);
  const constructs = Object.keys(CONSTRUCTS) as Construct[];
  return constructs.filter((construct) => CONSTRUCTS[construct](site.line?.code ?? site.code, loops, site));
}

/** A loop around the site that cannot end, because nothing in it changes the variables of its condition. */
export function findStuckLoop(site: Site): { start: number; variables: string[] } | undefined {
  for (const { start, condition, repeated } of loopsAround(site).toReversed()) {
    // Names in capitals are constants.
    const names = new Set(condition.match(/(?<![\w.])(?!(?:and|or|not|true|True|[A-Z_\d]{2,})\b)[A-Za-z_]\w*/g));
    const variables = [...names];
    const hasOtherWayOut =
      /\b(?:break|return|goto|exit|throw|raise|try)\b/.test(repeated) || /\w\s*\(|[.*]|->|>>/.test(condition);
    if (variables.length === 0 || hasOtherWayOut || callsOwnFunction(repeated, site.code)) continue;
    if (!variables.some((name) => mayChange(name, repeated, site.code))) return { start, variables };
  }
  return undefined;
}

/** Whether what a loop reads decides when it ends. A loop that counts its turns does not need the input's end. */
function dependsOnInput({ condition, repeated }: Loop): boolean {
  const read: string[] = repeated
    .split(/[;\n{}]/)
    .flatMap((statement) => (READS.test(statement) && statement.match(/\w+(?!\w*\])/g)) || []);
  const tested: string[] = condition.match(/\b(?!true\b)[a-z_]\w*/gi) ?? [];
  return (
    read.length > 0 && (/\bbreak\b/.test(repeated) || tested.length === 0 || tested.some((name) => read.includes(name)))
  );
}

function loopsAround(site: Site): Loop[] {
  return spansAround(site, loopsIn(site.code, site.layout));
}

/** The program's own function may change a global variable. */
function callsOwnFunction(repeated: string, code: string): boolean {
  const called = namesCalledIn(repeated);
  return [...bracedFunctionsIn(code), ...definitionsIn(code)].some(({ name }) => called.includes(name));
}

function mayChange(name: string, repeated: string, code: string): boolean {
  const assigned = `\\b${name}\\b(?:\\[.*\\]|,[\\w ,]*)?\\s*(?:(?:[-+*/%&|^:]*|<<|>>)=(?!=)|\\+\\+|--|\\.|in\\b)`;
  const operand = `(?:\\+\\+|--|(?<!&)&|>>)\\s*${name}\\b`;
  const passed = `\\b(?!print|put|if\\b|while\\b)\\w+\\s*\\((?:[^()]*,)?\\s*${name}\\s*[,)]`;
  const hasPointer = new RegExp(`=\\s*&\\s*${name}\\b|&\\s*\\w+\\s*=\\s*${name}\\b`).test(code);
  return hasPointer || new RegExp([assigned, operand, passed].join("|")).test(repeated);
}
