// What is said of a problem's rules about the source.
import { sentences } from "./grammar.ts";
import { decimal, inLocale } from "./locale.ts";
import type { Text } from "./message.ts";

export const RULE_KINDS = [
  "call",
  "import",
  "function",
  "loop",
  "for",
  "while",
  "recursion",
  "goto",
  "global",
] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

export interface StatedRule {
  kind: RuleKind;
  names: string[];
  isRequired: boolean;
}

interface BrokenRule extends StatedRule {
  /** What the program has and may not, or the function that it lacks. */
  name?: string;
  /** What is required is there, but only in code that never runs. */
  isUnused?: boolean;
  /** A percentage of the score. */
  penalty: number;
  hint?: Text;
}

interface Line {
  file: string;
  line: number;
}

function subjectInEnglish({ kind, names, name }: StatedRule & { name?: string }): string {
  const named = name ?? names.join(" or ");
  return {
    call: `the use of ${named}`,
    import: named ? `importing ${named}` : "importing a library",
    function: named ? `defining the function ${named}` : "a function of your own, other than main",
    loop: "a loop",
    for: "a for loop",
    while: "a while loop",
    recursion: named ? `recursion (in ${named})` : "recursion",
    goto: "goto",
    global: named ? `a global variable (${named})` : "a global variable",
  }[kind];
}

function subjectInPortuguese({ kind, names, name }: StatedRule & { name?: string }): string {
  const named = name ?? names.join(" ou ");
  return {
    call: `o uso de ${named}`,
    import: named ? `a importação de ${named}` : "a importação de bibliotecas",
    function: named ? `a definição da função ${named}` : "uma função própria, além de main",
    loop: "o uso de repetição (for ou while)",
    for: "o uso de for",
    while: "o uso de while",
    recursion: named ? `o uso de recursão (em ${named})` : "o uso de recursão",
    goto: "o uso de goto",
    global: named ? `o uso de variáveis globais (${named})` : "o uso de variáveis globais",
  }[kind];
}

const en = {
  "source-rule": (rule: BrokenRule): string =>
    sentences(
      rule.isRequired
        ? `This exercise requires ${subjectInEnglish(rule)}, ${rule.isUnused ? "and the program has that only in code that never runs" : "which the program lacks"}.`
        : `This exercise does not allow ${subjectInEnglish(rule)}.`,
      rule.penalty > 0 && `Breaking this rule takes ${rule.penalty}% off the score.`,
      rule.hint && inLocale(rule.hint),
    ),
  "rule-penalty": ({ penalty }: { penalty: number }): string => `${penalty}% off for breaking the source rules`,
  "source-unparsed": ({ file, line }: Line): string =>
    `the program builds, but ${file} could not be parsed at line ${line}, so the teacher must check the source rules`,
  "rule-undecided": (rule: StatedRule & Line): string =>
    `this exercise does not allow ${subjectInEnglish(rule)}, and the teacher must check whether line ${rule.line} of ${rule.file} breaks that rule`,
  // A program that is run with --command has no language.
  "rules-unsupported": ({ language = "a command" }: { language?: string }): string =>
    `"sourceRules" cannot be checked for ${language}, only for Python, C, C++, Java, JavaScript and TypeScript`,
};

const pt: typeof en = {
  "source-rule": (rule) =>
    sentences(
      rule.isRequired
        ? `Este exercício exige ${subjectInPortuguese(rule)}, ${rule.isUnused ? "e o programa só tem isso em código que nunca é executado" : "o que falta no programa"}.`
        : `Este exercício não permite ${subjectInPortuguese(rule)}.`,
      rule.penalty > 0 && `O desrespeito a esta regra desconta ${decimal(rule.penalty)}% da pontuação.`,
      rule.hint && inLocale(rule.hint),
    ),
  "rule-penalty": ({ penalty }) => `desconto de ${decimal(penalty)}% por desrespeito às regras do código`,
  "source-unparsed": ({ file, line }) =>
    `o programa compila, mas não foi possível analisar a linha ${line} de ${file}, por isso cabe ao docente verificar as regras do código`,
  "rule-undecided": (rule) =>
    `este exercício não permite ${subjectInPortuguese(rule)}, e cabe ao docente verificar se a linha ${rule.line} de ${rule.file} desrespeita essa regra`,
  "rules-unsupported": ({ language = "um comando" }) =>
    `não é possível verificar "sourceRules" para ${language}, só para Python, C, C++, Java, JavaScript e TypeScript`,
};

export const SOURCE_RULE_MESSAGES = { en, pt };
