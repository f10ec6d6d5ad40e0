// The labels of a student's feedback page, some of which the comment in Moodle's worksheet uses too.
import type { Status } from "../../grading/result.ts";
import { counted } from "../../message/grammar.ts";
import { decimal, translated } from "../../message/locale.ts";
import { count } from "../../text/visible.ts";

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
  earned: "earned by the programs",
  late: (sentAt: string, due: string, days: number): string =>
    `Sent at ${sentAt}, ${count(days, "day")} late: it was due at ${due}.`,
  penalty: (percent: number): string => `That takes ${percent}% of what the programs earned.`,
  adjusted: (points: number): string =>
    `Your teacher ${points > 0 ? "added" : "took off"} ${count(Math.abs(points), "point")}.`,
  exercises: "Exercises",
  exercise: "Exercise",
  outcome: "Outcome",
  setByTeacher: "set by your teacher",
  strays: "Files that were not judged as any exercise:",
  comment: "Automatic grading",
  commentOnLateness: (days: number, percent: number): string => `${count(days, "day")} late: ${percent}% off`,
  overridden: "grade, set by your teacher",
  fromTeacher: "From your teacher",
  doesNotCompile: "The program does not compile",
  hints: "Hints",
  byGroup: "Score by group",
  columns: { group: "Group", passed: "Cases passed", points: "Points", failures: "Failures" },
  outOf: (part: number, whole: number): string => `${part} of ${whole}`,
  noPoints: "none",
  counterexample: "A small input that your program fails",
  caseNamed: (name: string): string => `Case ${name}`,
  moreFailures: (cases: number): string => `${cases} more visible cases fail.`,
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
  earned: "nota dos programas",
  late: (sentAt, due, days) => `Entrega feita em ${sentAt}, com ${counted(days, "dia")} de atraso: o prazo era ${due}.`,
  penalty: (percent) => `O atraso desconta ${decimal(percent)}% da nota dos programas.`,
  adjusted: (points) =>
    `Quem avaliou ${points > 0 ? "acrescentou" : "descontou"} ${counted(Math.abs(points), "ponto")}.`,
  exercises: "Exercícios",
  exercise: "Exercício",
  outcome: "Resultado",
  setByTeacher: "nota atribuída por docente",
  strays: "Arquivos que não foram avaliados em nenhum exercício:",
  comment: "Avaliação automática",
  commentOnLateness: (days, percent) => `${counted(days, "dia")} de atraso: desconto de ${decimal(percent)}%`,
  overridden: "nota, atribuída por docente",
  fromTeacher: "Comentário de quem avaliou",
  doesNotCompile: "O programa não compila",
  hints: "Dicas",
  byGroup: "Pontuação por grupo",
  columns: { group: "Grupo", passed: "Casos certos", points: "Pontos", failures: "Falhas" },
  outOf: (part, whole) => `${decimal(part)} de ${decimal(whole)}`,
  noPoints: "não conta",
  counterexample: "Uma entrada pequena em que o seu programa falha",
  caseNamed: (name) => `Caso ${name}`,
  moreFailures: (cases) => `O programa falha em mais ${counted(cases, "caso visível", "casos visíveis")}.`,
};

/** A later grading finds our comment in a gradebook by these words, in whichever language it was written. */
export const COMMENT_STARTS = [en.comment, pt.comment];

export const feedbackLabels = translated({ en, pt });
