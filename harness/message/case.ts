// Why a case was not accepted. These messages may quote the case or the output, so none is shown for a hidden case.
import { hex, strayByte, visible } from "../text/visible.ts";
import { counted, type Ending, type ExceededLimit, ending } from "./grammar.ts";
import { decimal, inLocale, type Locale } from "./locale.ts";
import type { InnerMessage, Say } from "./message.ts";

/** Where an output first departs from the answer. A line that is missing is null. */
export interface Difference {
  line: number;
  column: number;
  /** The lines of the output just above. */
  before: string[];
  expected: SplitLine | null;
  actual: SplitLine | null;
}

/** A piece of a line, cut where the difference starts. */
export type SplitLine = [same: string, rest: string];

interface DifferenceValues extends Difference {
  noOutput: boolean;
  /** The two characters at the difference, when one of them cannot be seen. */
  unseen?: [expected: string, actual: string];
  only?: Counted;
}

/** The part of an output that a loose comparison looks at. */
export type Counted = keyof typeof COUNTED;

const COUNTED = {
  numbers: { en: "; only the numbers count", pt: "; só os números contam" },
  words: {
    en: "; the output must end with the answer's words",
    pt: "; a saída deve terminar com as palavras da resposta",
  },
};

type Role = "checker" | "interactor";

interface CheckerFailure extends Ending {
  role: Role;
  language?: string;
  said: string;
}

const ROLES_PT = { checker: "verificador", interactor: "interlocutor" };
const LIMITS_PT = { cpu: "CPU", wall: "tempo", memory: "memória", output: "saída" };

const en = {
  difference: ({ line, column, expected, actual, noOutput, unseen, only }: DifferenceValues): string => {
    const found = noOutput ? "no output at all" : quoteLine(actual);
    const there = unseen
      ? `; there the answer has ${characterEn(unseen[0])} and the output has ${characterEn(unseen[1])}`
      : "";
    return `line ${line}, column ${column}: expected ${quoteLine(expected)}, found ${found}${there}${only ? COUNTED[only].en : ""}`;
  },
  "missing-line": ({ text, after }: { text: string; after?: string }): string =>
    `the output lacks "${text}"${after ? ` after "${after}"` : ""}`,
  "wrong-ending": ({ text }: { text: string }): string => `the output does not end with "${text}"`,
  "unmatched-pattern": ({ pattern }: { pattern: string }): string =>
    `nothing in the output fits the pattern ${pattern}`,
  "bad-pattern": ({ pattern, detail }: { pattern: string; detail: string }): string =>
    `the case's pattern ${pattern} cannot be used: ${detail}`,
  "output-limit": ({ mb }: { mb: number }): string => `wrote more than ${mb} MB`,
  "memory-limit": ({ mb }: { mb: number }): string => `needed more than ${mb} MB of memory`,
  "cpu-limit": ({ seconds }: { seconds: number }): string => `used more than ${seconds} s of CPU`,
  "clock-limit": ({ seconds, cpuMs }: { seconds: number; cpuMs: number | null }): string =>
    cpuMs === null
      ? `ran for more than ${seconds} s`
      : `had not ended after ${seconds} s, with ${cpuMs} ms of CPU used`,
  crash: ({ signal, status, errorLine }: Ending & { errorLine?: string }): string => {
    const meaning = signal && SIGNAL_MEANINGS[signal] ? ` (${SIGNAL_MEANINGS[signal].en})` : "";
    const end = signal ? `killed by ${signal}${meaning}` : `exit status ${status}`;
    return errorLine ? `${end}: ${errorLine}` : end;
  },
  "no-answer": "the case has no answer",
  "killed-parent": "the program killed or stopped the process that started it",
  rejected: ({ role }: { role: Role }): string => `the ${role} rejected the output`,
  partial: ({ points, most, said }: { points: number; most: number; said: string }): string =>
    `partly right, for ${points} of ${counted(most, "point")}${said && `: ${said}`}`,
  "bad-check": "check must return undefined or { message }",
  "checker-error": ({ role, detail }: { role: Role; detail: string }): string => `the ${role} failed: ${detail}`,
  "checker-unbuilt": ({ role, detail }: { role: Role; detail: InnerMessage }, say: Say): string =>
    `the ${role} does not build: ${say(detail)}`,
  "checker-stopped": ({ role, limit }: { role: Role; limit: ExceededLimit }): string =>
    `the ${role} was stopped at its ${limit === "wall" ? "time" : limit} limit`,
  "checker-failed": ({ role, language, signal, status, said }: CheckerFailure): string =>
    `the ${language ? `${language} ` : ""}${role} failed with ${ending(signal, status)}${said && `: ${said}`}`,
  "checker-points": ({ points, most }: { points: number; most: number }): string =>
    `the checker gave ${points} points, expected from 0 to ${most}; "checkerPoints" in problem.json says what a whole case is worth`,
  "own-program-failed": (
    { program, args, detail }: { program: string; args: string[]; detail: InnerMessage },
    say: Say,
  ): string => `${[program, ...args].join(" ")} failed: ${say(detail)}`,
  "reference-unbuilt": ({ problem, detail }: { problem: string; detail: InnerMessage }, say: Say): string =>
    `${problem}'s own program does not build: ${say(detail)}`,
  "reference-fails": (
    { problem, input, detail }: { problem: string; input: string; detail: InnerMessage },
    say: Say,
  ): string => `${problem}'s own program fails on ${JSON.stringify(input)}: ${say(detail)}`,
};

const pt: typeof en = {
  difference: ({ line, column, expected, actual, noOutput, unseen, only }) => {
    const found = noOutput ? "mas o programa não escreveu nada" : `obtido ${quoteLine(actual)}`;
    const there = unseen
      ? `; nesse ponto, a resposta ${hasCharacterPt(unseen[0])} e a saída ${hasCharacterPt(unseen[1])}`
      : "";
    return `linha ${line}, coluna ${column}: esperado ${quoteLine(expected)}, ${found}${there}${only ? COUNTED[only].pt : ""}`;
  },
  "missing-line": ({ text, after }) => `falta "${text}" na saída${after ? `, depois de "${after}"` : ""}`,
  "wrong-ending": ({ text }) => `a saída não termina com "${text}"`,
  "unmatched-pattern": ({ pattern }) => `nada na saída corresponde ao padrão ${pattern}`,
  "bad-pattern": ({ pattern, detail }) => `o padrão ${pattern} do caso não pode ser usado: ${detail}`,
  "output-limit": ({ mb }) => `escreveu mais de ${decimal(mb)} MB`,
  "memory-limit": ({ mb }) => `precisou de mais de ${decimal(mb)} MB de memória`,
  "cpu-limit": ({ seconds }) => `usou mais de ${decimal(seconds)} s de CPU`,
  "clock-limit": ({ seconds, cpuMs }) =>
    cpuMs === null
      ? `demorou mais de ${decimal(seconds)} s`
      : `não tinha terminado ao fim de ${decimal(seconds)} s, com ${cpuMs} ms de CPU usados`,
  crash: ({ signal, status, errorLine }) => {
    const meaning = signal && SIGNAL_MEANINGS[signal] ? ` (${SIGNAL_MEANINGS[signal].pt})` : "";
    const end = signal ? `terminado por ${signal}${meaning}` : `código de saída ${status}`;
    return errorLine ? `${end}: ${errorLine}` : end;
  },
  "no-answer": "o caso não tem resposta",
  "killed-parent": "o programa terminou ou parou o processo que o iniciou",
  rejected: ({ role }) => `o ${ROLES_PT[role]} rejeitou a saída`,
  partial: ({ points, most, said }) =>
    `parcialmente certo, com ${decimal(points)} de ${counted(most, "ponto")}${said && `: ${said}`}`,
  "bad-check": "check deve devolver undefined ou { message }",
  "checker-error": ({ role, detail }) => `o ${ROLES_PT[role]} falhou: ${detail}`,
  "checker-unbuilt": ({ role, detail }, say) => `o ${ROLES_PT[role]} não compila: ${say(detail)}`,
  "checker-stopped": ({ role, limit }) => `o ${ROLES_PT[role]} foi interrompido no limite de ${LIMITS_PT[limit]}`,
  "checker-failed": ({ role, language, signal, status, said }) =>
    `o ${ROLES_PT[role]}${language ? ` em ${language}` : ""} falhou com ${ending(signal, status)}${said && `: ${said}`}`,
  "checker-points": ({ points, most }) =>
    `o verificador deu ${counted(points, "ponto")}, mas devia dar de 0 a ${decimal(most)}; "checkerPoints" em problem.json diz quanto vale um caso inteiro`,
  "own-program-failed": ({ program, args, detail }, say) => `${[program, ...args].join(" ")} falhou: ${say(detail)}`,
  "reference-unbuilt": ({ problem, detail }, say) =>
    `a solução de referência de ${problem} não compila: ${say(detail)}`,
  "reference-fails": ({ problem, input, detail }, say) =>
    `a solução de referência de ${problem} falha com ${JSON.stringify(input)}: ${say(detail)}`,
};

export const CASE_MESSAGES = { en, pt };

const SIGNAL_MEANINGS: Record<string, Record<Locale, string>> = {
  SIGSEGV: {
    en: "a bad pointer, an index out of range or too deep a recursion",
    pt: "um ponteiro inválido, um índice fora dos limites ou uma recursão muito profunda",
  },
  SIGFPE: { en: "a division by zero", pt: "uma divisão por zero" },
  SIGABRT: {
    en: "an abort, a failed assertion or an uncaught exception",
    pt: "um abort, um assert que falhou ou uma exceção não tratada",
  },
  SIGBUS: { en: "a bad pointer", pt: "um ponteiro inválido" },
  SIGILL: {
    en: "an illegal instruction, often from a function that returns no value",
    pt: "uma instrução ilegal, muitas vezes de uma função que não devolve nenhum valor",
  },
};

const INVISIBLE: Record<string, Record<Locale, string>> = {
  "\0": { en: "a NUL character", pt: "um caractere NUL" },
  "\t": { en: "a tab", pt: "uma tabulação" },
  "\n": { en: "a line break", pt: "uma quebra de linha" },
  "\r": { en: "a carriage return", pt: "um retorno de carro" },
  "\x1b": { en: "a terminal escape", pt: "um código de escape do terminal" },
  " ": { en: "a space", pt: "um espaço" },
  "\xa0": { en: "a no-break space", pt: "um espaço não separável" },
  "\xad": { en: "a soft hyphen", pt: "um hífen opcional" },
  "\u2002": { en: "an en space", pt: "um espaço da largura de um N" },
  "\u2003": { en: "an em space", pt: "um espaço da largura de um M" },
  "\u2009": { en: "a thin space", pt: "um espaço fino" },
  "\u200b": { en: "a zero-width space", pt: "um espaço de largura zero" },
  "\u200c": { en: "a zero-width non-joiner", pt: "um separador de largura zero" },
  "\u200d": { en: "a zero-width joiner", pt: "uma ligação de largura zero" },
  "\u202f": { en: "a narrow no-break space", pt: "um espaço fino não separável" },
  "\u2060": { en: "a word joiner", pt: "uma ligação de palavras" },
  "\u3000": { en: "an ideographic space", pt: "um espaço ideográfico" },
  "\ufeff": { en: "a byte order mark", pt: "uma marca de ordem de bytes" },
};

function quoteLine(line: SplitLine | null): string {
  return line ? `"${line.join("")}"` : inLocale({ en: "the end of the output", pt: "o fim da saída" });
}

/** Names a character that cannot be seen, such as "a tab (U+0009)". Any other character is quoted. */
function characterEn(character: string): string {
  if (character === "") return "nothing";
  if (character !== " " && visible(character) === character) return `"${character}"`;
  const byte = strayByte(character);
  if (byte !== undefined) return `the byte 0x${hex(byte, 2)}, which is not UTF-8`;
  return `${INVISIBLE[character]?.en ?? "an invisible character"} (U+${hex(character.codePointAt(0) as number, 4)})`;
}

/** Like `characterEn`, but with the verb, which Portuguese negates for "nothing". */
function hasCharacterPt(character: string): string {
  if (character === "") return "não tem nada";
  if (character !== " " && visible(character) === character) return `tem "${character}"`;
  const byte = strayByte(character);
  if (byte !== undefined) return `tem o byte 0x${hex(byte, 2)}, que não é UTF-8`;
  return `tem ${INVISIBLE[character]?.pt ?? "um caractere invisível"} (U+${hex(character.codePointAt(0) as number, 4)})`;
}
