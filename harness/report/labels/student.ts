// The labels of a student's feedback page, some of which the comment in Moodle's worksheet uses too.
import type { Status } from "../../grading/judged.ts";
import { counted } from "../../message/grammar.ts";
import { decimal, timeText, translated } from "../../message/locale.ts";

const en = {
  ungraded: {
    "needs-review": "There is no grade yet. Your teacher will look at what you sent",
    "no-submission": "There is no grade",
    "judge-error": "There is no grade yet, because of a fault in the judge. It is not your doing",
  } satisfies Record<Exclude<Status, "graded">, string>,
  waiting: {
    "needs-review": "to be reviewed",
    "no-submission": "not sent",
    "judge-error": "fault in the judge",
  } satisfies Record<Exclude<Status, "graded">, string>,
  grade: "grade",
  sum: "Sum",
  rescaled: (percent: number, most: number): string => `That is ${percent}%. As a grade out of ${most}:`,
  givenInstead: "Your teacher set the grade by hand:",
  late: (sentAt: string, due: string, days: number): string =>
    `Sent at ${sentAt}, ${counted(days, "day")} late: it was due at ${due}.`,
  penalty: (percent: number): string => `That takes ${percent}% off.`,
  adjusted: (points: number): string =>
    `Your teacher ${points > 0 ? "added" : "took off"} ${counted(Math.abs(points), "point")}.`,
  adjustedToLimit: (points: number, change: number, limit: number): string =>
    `Your teacher's ${points > 0 ? "bonus" : "deduction"} of ${counted(Math.abs(points), "point")} ${change === 0 ? "changes nothing" : `changes the grade by only ${change}`}, since a grade cannot go ${points > 0 ? "above" : "below"} ${limit}.`,
  markedByHand: (percent: number, share: number): string =>
    `Your teacher gave ${percent}% on the part that is worth ${share}%.`,
  restFromCases: (percent: number, share: number): string => `The cases gave ${percent}% on the other ${share}%.`,
  commentPoints: (points: string, most: number): string => `Your teacher's comments: ${points}, within 0 to ${most}.`,
  onEarlierSource: "This comment is on an earlier version of your program.",
  exercises: "Exercises",
  exercise: "Exercise",
  outcome: "Outcome",
  setByTeacher: "set by your teacher",
  notJudged: "not judged automatically",
  noFileCounts: "none of the files sent counts",
  passes: (passed: number, cases: number): string => `passes ${passed} of ${counted(cases, "case")}`,
  strays: "Files that were not judged as any exercise",
  comment: "Automatic grading",
  commentOnLateness: (days: number, percent: number): string => `${counted(days, "day")} late: ${percent}% off`,
  overridden: "grade, set by your teacher",
  forTeam: "This page is for the whole team. Each member's own grade is the one in Moodle, and may differ.",
  fromTeacher: "From your teacher",
  doesNotCompile: "The program does not compile",
  hints: "Hints",
  byGroup: "Score by group",
  columns: { group: "Group", passed: "Cases passed", points: "Points" },
  outOf: (part: number, whole: number): string => `${part} of ${whole}`,
  noPoints: "none",
  counterexample: "A small input that your program fails",
  caseNamed: (name: string): string => `Case ${name}`,
  otherCases: "Other cases",
  moreFailures: (cases: number): string => `The program fails ${counted(cases, "more visible case")}.`,
  hidden: {
    title: "Hidden cases",
    visiblePass: "No visible case fails.",
    failing: (failed: number, cases: number, tally: string): string =>
      `The program fails ${failed} of ${counted(cases, "hidden case")}: ${tally}.`,
    meaning: "The input and the answer of a hidden case are not shown.",
    startAbove: "Start with what is shown above: the cause may be the same.",
    toTry: "What to try:",
    advice: {
      WA: "Read the statement again, and compare the output with what it asks, character by character. Then try the extremes that it allows: the smallest and the largest input, zero, negative or equal values.",
      RTE: "Run the program on the smallest and the largest input that the statement allows, and see whether it ends with an error.",
      TLE: "Run the program on the smallest and the largest input that the statement allows, and see whether it ends at once.",
      MLE: "Work out how much memory the program needs for the largest input that the statement allows.",
      OLE: "Look for an input on which the program does not stop printing.",
    },
  },
};

const pt: typeof en = {
  ungraded: {
    "needs-review": "Ainda não há nota. A sua entrega vai ser revista",
    "no-submission": "Não há nota",
    "judge-error": "Ainda não há nota, por causa de uma falha do avaliador automático. A culpa não é sua",
  },
  waiting: {
    "needs-review": "em revisão",
    "no-submission": "não enviado",
    "judge-error": "falha do avaliador",
  },
  grade: "nota",
  sum: "Soma",
  rescaled: (percent, most) => `Corresponde a ${decimal(percent)}%. Na escala de 0 a ${decimal(most)}:`,
  givenInstead: "Quem avaliou atribuiu a nota manualmente:",
  late: (sentAt, due, days) =>
    `Entrega feita em ${timeText(sentAt)}, com ${counted(days, "dia")} de atraso: o prazo era ${timeText(due)}.`,
  penalty: (percent) => `O atraso desconta ${decimal(percent)}%.`,
  adjusted: (points) =>
    `Quem avaliou ${points > 0 ? "acrescentou" : "descontou"} ${counted(Math.abs(points), "ponto")}.`,
  adjustedToLimit: (points, change, limit) =>
    `O ${points > 0 ? "acréscimo" : "desconto"} de ${counted(Math.abs(points), "ponto")} feito por quem avaliou ${change === 0 ? "não muda nada" : `só muda a nota em ${decimal(change)}`}, porque a nota não pode ficar ${points > 0 ? "acima" : "abaixo"} de ${decimal(limit)}.`,
  markedByHand: (percent, share) => `A correção manual deu ${decimal(percent)}% na parte que vale ${decimal(share)}%.`,
  restFromCases: (percent, share) => `Os casos deram ${decimal(percent)}% nos outros ${decimal(share)}%.`,
  commentPoints: (points, most) => `Comentários da correção: ${points}, dentro de 0 a ${decimal(most)}.`,
  onEarlierSource: "Este comentário é sobre uma versão anterior do programa.",
  exercises: "Exercícios",
  exercise: "Exercício",
  outcome: "Resultado",
  setByTeacher: "nota atribuída por docente",
  notJudged: "sem avaliação automática",
  noFileCounts: "nenhum dos arquivos enviados conta",
  passes: (passed, cases) => `passa em ${passed} de ${counted(cases, "caso")}`,
  strays: "Arquivos que não foram avaliados em nenhum exercício",
  comment: "Avaliação automática",
  commentOnLateness: (days, percent) => `${counted(days, "dia")} de atraso: desconto de ${decimal(percent)}%`,
  overridden: "nota, atribuída por docente",
  forTeam: "Esta página é de todo o grupo. A nota de cada membro é a que está no Moodle, e pode ser diferente.",
  fromTeacher: "Comentário de quem avaliou",
  doesNotCompile: "O programa não compila",
  hints: "Dicas",
  byGroup: "Pontuação por grupo",
  columns: { group: "Grupo", passed: "Casos certos", points: "Pontos" },
  outOf: (part, whole) => `${decimal(part)} de ${decimal(whole)}`,
  noPoints: "não conta",
  counterexample: "Uma entrada pequena em que o seu programa falha",
  caseNamed: (name) => `Caso ${name}`,
  otherCases: "Outros casos",
  moreFailures: (cases) => `O programa falha em mais ${counted(cases, "caso visível", "casos visíveis")}.`,
  hidden: {
    title: "Casos ocultos",
    visiblePass: "Nenhum caso visível falha.",
    failing: (failed, cases, tally) =>
      `O programa falha em ${failed} de ${counted(cases, "caso oculto", "casos ocultos")}: ${tally}.`,
    meaning: "A entrada e a resposta de um caso oculto não são mostradas.",
    startAbove: "Comece pelo que aparece acima: a causa pode ser a mesma.",
    toTry: "O que experimentar:",
    advice: {
      WA: "Leia de novo o enunciado, e compare a saída com o que ele pede, letra a letra. Depois experimente os extremos que ele permite: a menor e a maior entrada, zero, valores negativos ou iguais.",
      RTE: "Execute o programa com a menor e a maior entrada que o enunciado permite, e veja se termina com erro.",
      TLE: "Execute o programa com a menor e a maior entrada que o enunciado permite, e veja se termina logo.",
      MLE: "Calcule quanta memória o programa usa com a maior entrada que o enunciado permite.",
      OLE: "Procure uma entrada com a qual o programa não para de escrever.",
    },
  },
};

/** A later grading finds our comment in a gradebook by these words, in whichever language it was written. */
export const COMMENT_STARTS = [en.comment, pt.comment];

export const feedbackLabels = translated({ en, pt });
