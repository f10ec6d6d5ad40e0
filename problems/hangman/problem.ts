import type { Problem } from "stdio-judge";
import { MAX_SECRET, tidy } from "./input.ts";
import { hasOnlyLettersAndSeparators, keyOf } from "./rules.ts";
import { formatInput, gameInputs } from "./teacher/generate.ts";

const MAX_GUESSES = 1000;

export default {
  generate: (fc) => gameInputs(fc).map((play) => ({ input: formatInput(play) })),

  validate(input) {
    if (!input.endsWith("\n")) return "expected a final newline";
    const lines = input.slice(0, -1).split("\n");
    if (lines.length - 1 > MAX_GUESSES) return `expected at most ${MAX_GUESSES} guesses`;
    for (const [index, line] of lines.entries()) {
      const where = `line ${index + 1}`;
      if (line === "" || line !== tidy(line)) return `${where} is blank, has stray spaces or is not in NFC`;
      if (line.length > MAX_SECRET) return `${where} has more than ${MAX_SECRET} characters`;
      if (!/^[ -~’]*$/.test(line.normalize("NFD").replace(/(?<=[a-z])[\u0300-\u036f]/gi, ""))) {
        return `${where} has a character that is neither ASCII nor a letter from a to z with a diacritic`;
      }
    }
    const secret = lines[0] ?? "";
    return hasOnlyLettersAndSeparators(secret) && keyOf(secret) !== "" ? undefined : "line 1 is not a valid secret";
  },

  mistakes: [
    {
      file: "seventh-error.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if the game goes on after the sixth error. It is lost as soon as there are six.",
        pt: "Parece que o jogo continua depois do sexto erro. O jogo está perdido assim que há seis.",
      },
    },
    {
      file: "first-occurrence.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if a right letter reveals only its first occurrence. It must reveal them all.",
        pt: "Parece que uma letra certa só revela a primeira ocorrência. Deve revelar todas.",
      },
    },
    {
      file: "sorted-errors.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if you sort the errors. List them in the order in which they were tried.",
        pt: "Parece que o programa ordena os erros. Mostre os erros na ordem em que foram tentados.",
      },
    },
    {
      file: "forgets-hits.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if you remember only the wrong guesses. A right letter typed again is a repeat too.",
        pt: "Parece que o programa só guarda os palpites errados. Uma letra certa digitada de novo também é uma repetição.",
      },
    },
    {
      file: "repeat-costs.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if a wrong guess costs another error when it is repeated. A repeat costs nothing.",
        pt: "Parece que um palpite errado custa mais um erro quando é repetido. Uma repetição não custa nada.",
      },
    },
    {
      file: "accents-differ.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if accents matter in your comparisons. Compare keys: a reveals ã, and ç reveals c.",
        pt: "Parece que os acentos contam nas suas comparações. Compare as chaves: a revela ã, e ç revela c.",
      },
    },
    {
      file: "hidden-separators.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if you hide spaces, hyphens and apostrophes. They show from the start.",
        pt: "Parece que o programa esconde espaços, hifens e apóstrofos. Devem aparecer desde o início.",
      },
    },
    {
      file: "no-word-guesses.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if you refuse every guess longer than a letter. A guess may be the whole word.",
        pt: "Parece que o programa recusa qualquer palpite com mais de uma letra. Um palpite pode ser a palavra inteira.",
      },
    },
    {
      file: "end-of-input.ts",
      verdict: "RTE",
      hint: {
        en: "It looks as if your program crashes when the guesses run out. It must then print 'Jogo interrompido.'",
        pt: "Parece que o programa falha quando os palpites acabam. Nesse caso, deve escrever 'Jogo interrompido.'",
      },
    },
  ],
} satisfies Problem;
