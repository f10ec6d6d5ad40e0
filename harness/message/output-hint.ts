// How a wrong output relates to the answer. These hints quote nothing, so they may be shown for a hidden case.

import { type Construct, type ConstructValues, ifHas } from "./finding.ts";
import { sentences } from "./grammar.ts";
import { translated } from "./locale.ts";

export type OutputHint = Exclude<keyof typeof en, "differs-only">;

/** What to do. A function words it for the constructs that the program has, and may give nothing. */
type Advice = string | ((values: HintValues) => string);

/** The one respect in which an output differs from the answer. */
export type Aspect = keyof typeof ASPECTS;

export interface HintValues extends ConstructValues {
  /** The hint holds for only some of the failed cases. */
  partly?: boolean;
  /** The finding points at the line that printed the first difference. */
  located?: boolean;
  /** How many decimals, or digits with leading zeros, the answers have. Null if no one idiom serves them all. */
  digits?: number | null;
  /** The remedy, in the student's programming language. */
  idiom?: string;
}

const ASPECTS = {
  "line-ends": { en: "line ends (LF and CRLF, or the last one)", pt: "nos fins de linha (LF e CRLF, ou o último)" },
  composition: { en: "how accents are composed (NFC and NFD)", pt: "na forma de compor os acentos (NFC e NFD)" },
  case: { en: "letter case", pt: "nas maiúsculas e minúsculas" },
  accents: { en: "accents", pt: "nos acentos" },
  spacing: {
    en: "spacing: spaces, tabs, line breaks or invisible characters",
    pt: "no espaçamento: espaços, tabulações, quebras de linha ou caracteres invisíveis",
  },
  letters: { en: "letter case and accents", pt: "nas maiúsculas e minúsculas e nos acentos" },
  form: { en: "letter case, accents or spacing", pt: "nas maiúsculas e minúsculas, nos acentos ou no espaçamento" },
  separator: { en: "the decimal separator (comma and point)", pt: "no separador decimal (vírgula e ponto)" },
};

const phrases = translated({
  en: { onSomeCases: "On some cases", asWith: "as with", atThisLine: "The output first goes wrong at this line." },
  pt: {
    onSomeCases: "Em alguns casos",
    asWith: "por exemplo com",
    atThisLine: "É nesta linha que a saída começa a ficar errada.",
  },
});

const OFF_BY_ONE = {
  en: byConstruct("loop", "Check the value that the count starts with, and the first and last turns of the loop"),
  pt: byConstruct("loop", "Verifique o valor inicial da contagem, e a primeira e a última volta da repetição"),
};

const en = {
  "no-output": hint(
    "The program printed nothing",
    byConstruct(
      "print",
      "Check why it does not reach a line that prints, or has nothing to print there",
      "Print the answer to standard output",
    ),
  ),
  "not-utf8": hint("The output is not valid UTF-8"),
  "prints-eof": hint(
    "The output has the byte 0xFF, which is what EOF becomes when it is printed as a character",
    "Test for the end of the input before storing or printing what was read",
  ),
  "control-character": hint(
    "The output has a character that cannot be seen, such as '\\0'",
    (values) =>
      `Check ${ifHas(values, "c-string", "where each string ends, and ")}that no number is printed as a character`,
  ),
  "terminal-escapes": hint("The output has terminal escapes", "Do not colour it or clear the screen"),
  "no-final-newline": hint("The output lacks only the line break at its end", "End the last line with one"),
  "extra-final-newline": hint("The output is right but for too many line breaks at its end"),
  "trailing-space": hint(
    "The output is right but for spaces at the end of a line",
    "Print no space after the last thing on a line",
  ),
  "wrapped-number": hint("A number of the answer is too large for the program's integer type", ({ digits }) =>
    digits === null ? "No integer type is wide enough, so keep it as text" : "Keep it as text, or use a wider type",
  ),
  "extra-text": hint(
    "The answer is there, but with extra text such as a prompt or a label",
    "Print only the answer, and read with no prompt",
  ),
  "first-line-missing": hint(
    "The output lacks only the answer's first line",
    byConstruct(
      "printing-loop",
      "Check where the loop starts, and what should be printed before it",
      "Check that the program prints that line too",
    ),
  ),
  "last-line-missing": hint(
    "The output lacks only the answer's last line",
    byConstruct(
      "printing-loop",
      "Check where the loop ends, and what is left to print after it",
      "Check that the program prints that line too",
    ),
  ),
  "first-line-extra": hint("The output is the answer with one more line before it"),
  "last-line-extra": hint(
    "The output is the answer with one more line after it",
    byConstruct("printing-loop", "Check where the loop ends", "Check when that line should be printed, if ever"),
  ),
  "one-too-high": hint("Every wrong number is exactly 1 too high", OFF_BY_ONE.en),
  "one-too-low": hint("Every wrong number is exactly 1 too low", OFF_BY_ONE.en),
  decimals: hint("The numbers are right, but not their number of decimals", "Print as many as the answer has"),
  rounding: hint(
    "The wrong numbers are off by only 1 in their last decimal",
    "Check how they are rounded, and the precision of their type",
  ),
  "lost-fraction": hint(
    "Every wrong number is the right one without its fraction",
    (values) => `Keep the fraction when ${ifHas(values, "division", "dividing, ")}storing and printing`,
  ),
  "leading-zeros": hint("The numbers are right, but lack the answer's leading zeros", "Pad them with zeros"),
  "wrong-shape": hint("The drawing has as many symbols as the answer, but they or the spaces are in other places"),
  reversed: hint("The output is the answer in reverse order"),
  "wrong-order": hint("The output has the right values in the wrong order"),
  "same-output": hint(
    "The program prints the same on every case",
    "Follow one input by hand, from where it is read to where the result is decided",
  ),
  "differs-only": (values: HintValues & { aspect: Aspect }): string =>
    hint(`The output differs from the answer only in ${ASPECTS[values.aspect].en}`)(values),
};

const pt: typeof en = {
  "no-output": hint(
    "O programa não escreveu nada",
    byConstruct(
      "print",
      "Veja por que não chega a uma linha que escreve, ou não tem aí nada para escrever",
      "Escreva a resposta na saída padrão",
    ),
  ),
  "not-utf8": hint("A saída não é UTF-8 válido"),
  "prints-eof": hint(
    "A saída tem o byte 0xFF, que é o que resulta de escrever EOF como um char",
    "Teste o fim da entrada antes de guardar ou escrever o que leu",
  ),
  "control-character": hint(
    "A saída tem um símbolo invisível, como '\\0'",
    (values) => `Veja ${ifHas(values, "c-string", "onde termina cada string e ")}se algum número é escrito como char`,
  ),
  "terminal-escapes": hint("A saída tem códigos de escape do terminal", "Não use cores nem limpe o terminal"),
  "no-final-newline": hint("Só falta a quebra de linha no fim da saída", "Termine a última linha com uma"),
  "extra-final-newline": hint("A saída está certa, mas tem quebras de linha a mais no fim"),
  "trailing-space": hint(
    "A saída está certa, mas tem espaços no fim de uma linha",
    "Não escreva espaços depois da última coisa de cada linha",
  ),
  "wrapped-number": hint("Um número da resposta não cabe no tipo inteiro que o programa usa", ({ digits }) =>
    digits === null
      ? "Nenhum tipo inteiro chega, por isso guarde-o como texto"
      : "Guarde-o como texto ou use um tipo maior",
  ),
  "extra-text": hint(
    "A resposta está lá, mas com texto a mais, como um pedido de dados ou uma legenda",
    "Escreva só a resposta e leia os dados sem os pedir",
  ),
  "first-line-missing": hint(
    "Só falta a primeira linha da resposta",
    byConstruct(
      "printing-loop",
      "Veja onde a repetição começa e o que deve ser escrito antes dela",
      "Veja se o programa também escreve essa linha",
    ),
  ),
  "last-line-missing": hint(
    "Só falta a última linha da resposta",
    byConstruct(
      "printing-loop",
      "Veja onde a repetição termina e o que falta escrever depois dela",
      "Veja se o programa também escreve essa linha",
    ),
  ),
  "first-line-extra": hint("A saída é a resposta com uma linha a mais no início"),
  "last-line-extra": hint(
    "A saída é a resposta com uma linha a mais no fim",
    byConstruct(
      "printing-loop",
      "Veja onde a repetição termina",
      "Veja quando essa linha deve ser escrita, se é que deve",
    ),
  ),
  "one-too-high": hint("Todos os números errados têm exatamente 1 a mais", OFF_BY_ONE.pt),
  "one-too-low": hint("Todos os números errados têm exatamente 1 a menos", OFF_BY_ONE.pt),
  decimals: hint(
    "Os números estão certos, mas a quantidade de casas decimais não",
    "Escreva tantas quantas a resposta tem",
  ),
  rounding: hint(
    "Os números errados só diferem em 1 na última casa decimal",
    "Verifique o arredondamento e a precisão do tipo usado",
  ),
  "lost-fraction": hint(
    "Todos os números errados são o número certo sem a parte decimal",
    (values) => `Conserve a parte decimal ${ifHas(values, "division", "ao dividir, ")}ao guardar e ao escrever`,
  ),
  "leading-zeros": hint("Os números estão certos, mas faltam os zeros à esquerda", "Complete-os com zeros"),
  "wrong-shape": hint("O desenho tem tantos símbolos como a resposta, mas eles ou os espaços estão noutras posições"),
  reversed: hint("A saída é a resposta em ordem inversa"),
  "wrong-order": hint("A saída tem os valores certos na ordem errada"),
  "same-output": hint(
    "O programa escreve o mesmo em todos os casos",
    "Siga uma entrada à mão, desde a leitura até onde o resultado é decidido",
  ),
  "differs-only": (values) => hint(`A saída só difere da resposta ${ASPECTS[values.aspect].pt}`)(values),
};

export const OUTPUT_HINT_MESSAGES = { en, pt };

/** Words a hint from what is true of the output and what to do. The idiom follows the advice, as an example. */
function hint(fact: string, adviceFor: Advice = ""): (values: HintValues) => string {
  return (values) => {
    const { partly, located, idiom } = values;
    const { onSomeCases, asWith, atThisLine } = phrases();
    const advice = typeof adviceFor === "string" ? adviceFor : adviceFor(values);
    return sentences(
      partly ? `${onSomeCases}, ${fact.charAt(0).toLowerCase()}${fact.slice(1)}.` : `${fact}.`,
      advice && `${advice}${idiom ? `, ${asWith} ${idiom}` : ""}.`,
      located && atThisLine,
    );
  };
}

/** Advice that depends on whether the program has a construct. */
function byConstruct(construct: Construct, words: string, otherwise?: string): Advice {
  return (values) => ifHas(values, construct, words, otherwise);
}
