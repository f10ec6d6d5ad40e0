import type { UnusualFeature } from "../../grading/similarity/likeness.ts";
import { counted } from "../../message/grammar.ts";
import { translated } from "../../message/locale.ts";

/** The labels about similar programs, on the class's page and on a pair's. */
export const copyLabels = translated({
  en: {
    flagged: "Flagged",
    noneFlagged: "No two programs share enough that is rare to be flagged.",
    notFlagged: "The most alike of the rest",
    mayBeChance: "Not flagged: honest work can be this alike.",
    group: (size: number): string => `A group of ${size}`,
    otherPairs: (pairs: number): string => `${counted(pairs, "more pair")} in this group`,
    morePairs: (pairs: number): string => `results.json lists ${counted(pairs, "more pair")}.`,
    pair: (left: string, right: string): string => `${left} and ${right}`,
    alike: (percent: number): string => `${percent}% alike`,
    unusual: "What both have, and is rare in the class:",
    nothingUnusual: "Nothing that they share is rare by itself.",
    kinds: { code: "code", name: "name", string: "string", comment: "comment" } satisfies Record<
      UnusualFeature["kind"],
      string
    >,
    holders: (programs: number): string => (programs === 2 ? "only in these two" : `in ${programs} programs`),
    howToCompare:
      "Lines of one colour match, names and comments aside; a letter leads to its match. Starter code, and what nearly everybody wrote, is not marked and does not count.",
  },
  pt: {
    flagged: "Com alerta",
    noneFlagged: "Nenhum par de programas tem em comum trechos raros que bastem para um alerta.",
    notFlagged: "Os mais parecidos entre os restantes",
    mayBeChance: "Sem alerta: trabalhos honestos podem ter esta semelhança.",
    group: (size) => `Um conjunto de ${size} entregas`,
    otherPairs: (pairs) => `Mais ${counted(pairs, "par", "pares")} neste conjunto`,
    morePairs: (pairs) => `Há mais ${counted(pairs, "par", "pares")} em results.json.`,
    pair: (left, right) => `${left} e ${right}`,
    alike: (percent) => `${percent}% de semelhança`,
    unusual: "O que ambos têm e é raro na turma:",
    nothingUnusual: "Nada do que têm em comum é raro por si só.",
    kinds: { code: "código", name: "nome", string: "texto", comment: "comentário" },
    holders: (programs) => (programs === 2 ? "só nestes dois" : `em ${programs} programas`),
    howToCompare:
      "As linhas da mesma cor coincidem, sem contar nomes nem comentários; cada letra leva ao trecho correspondente. O código fornecido e o que quase toda a turma escreveu não são marcados nem contam.",
  },
});
