// The names of functions in Python, JavaScript and TypeScript, read from the text alone.

export interface Definition {
  name: string;
  isNested: boolean;
  offset: number;
}

const DEFINITION =
  /^(?<indent>[ \t]*)(?:(?:export|default|async) +)*(?:(?:def|class|function\*?) +|(?:const|let|var) +(?=.*(?:=>|function)))(?<name>[\p{L}\d_$]+)/gmu;

/** The functions and classes that some code defines. */
export function definitionsIn(code: string): Definition[] {
  return Array.from(code.matchAll(DEFINITION), ({ groups = {}, index }) => ({
    name: groups.name ?? "",
    isNested: groups.indent !== "",
    offset: index,
  }));
}

export function namesCalledIn(code: string): string[] {
  return code.match(/(?<![\p{L}\d_$])[\p{L}\d_$]+(?= *\()/gu) ?? [];
}
