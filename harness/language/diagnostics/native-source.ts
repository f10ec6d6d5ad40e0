// What the source of a C or C++ program shows, where the compiler says the same of several mistakes.

import type { FaultValues } from "../../message/fault.ts";
import { type BracedFunction, bracedFunctionsIn, endOfBrackets } from "../outline.ts";
import { type Condition, spansAround } from "./conditions.ts";
import { HUGE_NUMBER, type Site } from "./diagnostics.ts";

/** The names that beginners use from each header. The headers of C++ have no extension. */
const HEADERS = Object.entries({
  "stdio.h": "printf scanf getchar putchar puts fgets fputs fprintf sprintf sscanf fopen fflush EOF FILE stdin stdout",
  "stdlib.h": "malloc calloc realloc free exit atoi atof abs rand srand qsort system",
  "string.h": "strlen strcmp strncmp strcpy strncpy strcat strchr strstr strcspn strtok memset memcpy",
  "math.h": "sqrt pow fabs floor ceil round fmod",
  "ctype.h": "isdigit isalpha isalnum isspace isupper islower toupper tolower",
  "limits.h": "INT_MAX INT_MIN",
  "stdbool.h": "bool true false",
  iostream: "cin cout cerr endl",
  iomanip: "setprecision setw setfill",
  algorithm: "sort reverse",
  string: "string",
  vector: "vector",
}).map(([header, names]) => ({ header, names: names.split(" "), isCpp: !header.endsWith(".h") }));

/** The conversion for each type, in printf and in scanf. */
const CONVERSIONS: [type: RegExp, printing: string, reading?: string][] = [
  [/^char \*/, "%s"],
  [/^char$/, "%c"],
  [/^int$/, "%d"],
  [/^unsigned int$/, "%u"],
  [/^long(?: int)?$/, "%ld"],
  [/^long long(?: int)?$/, "%lld"],
  [/^(?:long unsigned int|unsigned long)$/, "%lu"],
  [/^float$/, "%f"],
  [/^double$/, "%f", "%lf"],
];

export const isInMain: Condition = (site) => functionAround(site)?.name === "main";

export const isOutsideMain: Condition = (site, captured) => !isInMain(site, captured);

/** Only a function that returns no value at all can become void. */
export const neverReturnsValue: Condition = (site) => {
  const { name, start, end } = functionAround(site) ?? {};
  return name !== undefined && name !== "main" && !/\breturn\b(?!;)/.test(site.code.slice(start, end)) && { name };
};

export const isDefinedBelow: Condition = ({ code, line }, { name }) =>
  bracedFunctionsIn(code).some((each) => each.name === name && line && each.start > line.start);

/** The line to add for a name of the library, unless the program has it already. */
export const missingInclude: Condition = ({ file, text }, { name = "" }) => {
  const { header } = HEADERS.find(({ names, isCpp }) => names.includes(name) && !(isCpp && /\.c$/i.test(file))) ?? {};
  return header !== undefined && !text.includes(`<${header}>`) && { idiom: `#include <${header}>` };
};

export const belongsToStd: Condition = ({ file, code }, { name = "" }) =>
  !/\.c$/i.test(file) &&
  !/\bnamespace\s+std\b/.test(code) &&
  HEADERS.some(({ names, isCpp }) => isCpp && names.includes(name));

/** A compiler's own suggestion is often far off, as `i` for `j`, so a name is proposed only if it is one typo away. */
export const intendedName: Condition = ({ code }, { name = "", suggestion = "" }) => {
  const known = [
    ...bracedFunctionsIn(code).map((each) => each.name),
    suggestion,
    ...HEADERS.flatMap(({ names }) => names),
  ];
  const idiom = known.find((each) => isTypoOf(name, each));
  return idiom !== undefined && { idiom };
};

export const intendedHeader: Condition = (_site, { name = "" }) => ({
  idiom: HEADERS.find(({ header }) => isTypoOf(name, header))?.header,
});

export const isMisspeltMain: Condition = (_site, { name = "" }) => isTypoOf(name, "main");

/** Whether the line is the only one that can end the program with a status other than 0. */
export function onlyFailingExit(value: RegExp): Condition {
  return ({ code, text, line }) => {
    const main = bracedFunctionsIn(code).find(({ name }) => name === "main");
    const exits = [...code.matchAll(/\b(?:exit\s*(?=\()|return\b)(?![\s(]*(?:0|EXIT_SUCCESS)[\s)]*;)/g)].filter(
      ({ 0: word, index }) => word !== "return" || (main && main.start < index && index < main.end),
    );
    const values = exits.map(({ 0: word, index }) => text.slice(index + word.length, code.indexOf(";", index)));
    const isOnLine = ({ index }: RegExpExecArray): boolean => line?.start === code.lastIndexOf("\n", index) + 1;
    const areConstants = values.every((each) => /^[\s(]*(?:-?\d+|EXIT_FAILURE)[\s)]*$/.test(each));
    // Any of several results may be the one that was returned, and the advice is the same for all.
    const isCertain = exits.length === 1 || !areConstants;
    return isCertain && exits.some((exit, at) => isOnLine(exit) && value.test(values[at]?.trim() ?? ""));
  };
}

/** A character that a scanf's format asks for before its last conversion, and that the input lacks. */
export const unmatchedFormatText: Condition = ({ line, input }) => {
  const format = /\bscanf\s*\(\s*"([^"]*)%/.exec(line?.text ?? "")?.[1] ?? "";
  const literal = format.replace(/%[*\d]*(?:\[[^\]]*\]|[hlLz]*.)|\\.|\s/g, "");
  const name = input === undefined ? undefined : [...literal].find((character) => !input.includes(character));
  return name !== undefined && { name };
};

export const readsWordIntoChar: Condition = ({ code, line }) => {
  const name = /\bscanf\s*\(\s*" *%s(?:\\n)?"\s*,\s*&\s*(\w+)\s*\)/.exec(line?.text ?? "")?.[1];
  return name !== undefined && new RegExp(`\\bchar\\b[^;()]*\\b${name}\\s*[,;=]`).test(code) && { name };
};

export const inputHasHugeNumber: Condition = ({ input = "" }) => HUGE_NUMBER.test(input);

/** The program reads nothing but integers, so one of them has to take the huge number. */
export const readsHugeNumber: Condition = (site, captured) =>
  inputHasHugeNumber(site, captured) && !/\b(?:char|string|getchar|float|double)\b/.test(site.code);

/** In the conditions on a format, `wanted` and `given` are the two types, and `position` is the argument's. */
export const lacksAddress: Condition = (site, captured) => {
  const { isReading, type, conversion } = readArgument(site, captured);
  // A compiler reports a float as a double, so only a char is sure to need another conversion.
  return isReading && !captured.given?.includes("*") && { idiom: type === "char" ? conversion : undefined };
};

export const hasExtraAddress: Condition = (site, captured) => {
  const { isReading, argument } = readArgument(site, captured);
  const { wanted = "", given = "" } = captured;
  return argument.startsWith("&") && (given.includes("(*)") || (!isReading && !wanted.includes("*")));
};

export const rightConversion: Condition = (site, captured): FaultValues | undefined => {
  const { type, conversion } = readArgument(site, captured);
  return conversion ? { detail: type, idiom: conversion } : undefined;
};

function readArgument(
  { code, line }: Site,
  { wanted = "", given = "", position }: Record<string, string>,
): { isReading: boolean; argument: string; type: string; conversion?: string } {
  const lineEnd = line ? line.start + line.code.length : 0;
  const calls = [...code.slice(0, lineEnd).matchAll(/(?:print|scan)f(?=\s*\()/g)];
  const call = calls.findLast(([name]) => wanted.includes("*") || name === "printf");
  const isReading = call?.[0] === "scanf";
  const list = call ? code.slice(call.index, endOfBrackets(code, call.index) - 1).replace(/^[^(]*\(/, "") : "";
  const argument =
    list
      .replace(/\([^()]*\)/g, "()")
      .split(",")
      [Number(position ?? 2) - 1]?.trim() ?? "";
  // A char is passed as an int, so only its declaration shows what it is.
  const variable = /^(\w+)(?:\[.*\])?$/.exec(argument)?.[1];
  const isChar = given === "int" && variable && new RegExp(`\\bchar\\b[^;()=]*\\b${variable}\\b`).test(code);
  const type = isChar ? "char" : isReading ? given.replace(/ ?\*$/, "") : given;
  const [, printing, reading = printing] = CONVERSIONS.find(([pattern]) => pattern.test(type)) ?? [];
  return { isReading, argument, type, conversion: isReading ? reading : printing };
}

function functionAround(site: Site): BracedFunction | undefined {
  return site.line && spansAround(site, bracedFunctionsIn(site.code)).at(-1);
}

/** Whether a name differs from another only in letter case, in one letter, or in the order of two. */
function isTypoOf(typed: string, meant: string): boolean {
  let [one, other] = [typed.toLowerCase(), meant.toLowerCase()];
  if (typed === meant || (one !== other && Math.min(one.length, other.length) < 4)) return false;
  while (one && one[0] === other[0]) [one, other] = [one.slice(1), other.slice(1)];
  while (one && one.at(-1) === other.at(-1)) [one, other] = [one.slice(0, -1), other.slice(0, -1)];
  return Math.max(one.length, other.length) <= 1 || (one.length === 2 && other === `${one[1]}${one[0]}`);
}
