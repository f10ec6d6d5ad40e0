// What the teacher should know of a grading: its overrides, marks, lateness and gradebook.
import { shortList } from "./grammar.ts";
import { decimal } from "./locale.ts";
import type { InnerMessage, Message, Say } from "./message.ts";

type Students = { keys: string[] };

const en = {
  "in-exercises": ({ causes }: { causes: { names: string[]; reason?: InnerMessage }[] }, say: Say): string =>
    causes.map(({ names, reason }) => `${names.join(", ")}: ${say(reason).split("\n")[0]}`).join("; "),
  "like-assignment": ({ names }: { names: string[] }): string =>
    `${shortList(names)} count as the groups of one problem; if they are separate exercises, add --assignment`,
  "no-team-page": ({ keys }: Students): string =>
    `feedback.zip cannot reach those who are in no graded team of Moodle's, so hand out their pages from feedback/: ${keys.join(", ")}`,
  "no-times":
    "nobody is penalised for lateness, since no time of submission is known; Moodle's worksheet has them (--gradebook)",
  "no-time": ({ keys }: Students): string =>
    `not penalised for lateness, since no time of submission is known: ${keys.join(", ")}`,
  "not-probed": ({ names }: { names: string[] }): string =>
    `--probe passed over ${shortList(names)}, for lack of a generator`,
  "may-be-in-group": ({ group }: { group: string }): string =>
    `has no file, but may be in a group such as ${group}; a Canvas download cannot tell us a group's members`,
  "may-be-unmatched": ({ key }: { key: string }): string =>
    `has no file, but may have sent ${key}, which is not found in the gradebook`,
  "not-in-download": "the worksheet says that work was submitted, but the download has none",
  "cell-kept": ({ key, held }: { key: string; held: string }): string =>
    `the gradebook has "${held}" for ${key}, which is kept in place of the grade`,
  "cells-replaced": ({ changes }: { changes: string[] }): string =>
    `gradebook.csv replaces grades that the sheet already had: ${changes.join("; ")}`,
  "given-rescaled": ({ maxScore, changes }: { maxScore: number; changes: string[] }): string =>
    `the grades in overrides.csv count out of --max-score (${maxScore}), and the gradebook has another maximum, so it gets: ${changes.join("; ")}`,
  "solution-fails": ({ names }: { names: string[] }): string =>
    `the problem's own solution fails ${shortList(names)}, as most of the class does; check the answers with judge verify before you use these grades`,
  "nested-answers": ({ inner, outer }: { inner: string; outer: string }): string =>
    `with "compare": "contains", a program that prints "${outer}" also passes where the answer is "${inner}"; use another comparison`,
  "no-maximum": ({ maxScore }: { maxScore: number }): string =>
    `the gradebook states no maximum, so its grades are out of --max-score (${maxScore})`,
  "lost-case": ({ file }: { file: string }): string => `${file} has no input, so it is not a case`,
  "passed-over": ({ paths }: { paths: string[] }): string => `passed over, as nobody's: ${paths.join(", ")}`,
  "stale-gradebook": "gradebook.csv is from an earlier grading; --gradebook renews it",
  "scale-changed": ({ from, to }: { from: number; to: number }): string =>
    `--max-score was ${from}; the grades in overrides.csv now count out of ${to}`,
  "columns-not-read": ({ names }: { names: string[] }): string =>
    `overrides.csv has columns of your own, which are not read: ${names.join(", ")}`,
  "rows-decide-nothing": ({ rows }: { rows: string[] }): string =>
    `overrides.csv, ${rows.length > 1 ? "rows" : "row"} ${shortList(rows)}: a student is named, and nothing is decided`,
  "cells-without-heading": ({ rows }: { rows: string[] }): string =>
    `overrides.csv, ${rows.length > 1 ? "rows" : "row"} ${shortList(rows)}: a cell under no heading is not read`,
  "cell-outranked": (cell: Students & { row: number; field: string; byRow: number; byField: string }): string =>
    `overrides.csv, row ${cell.row}: the ${cell.field} does not count for ${cell.keys.join(", ")}, since the ${cell.byField} in row ${cell.byRow} outranks it`,
  "extends-nothing": ({ row, keys }: Students & { row: number }): string =>
    `overrides.csv, row ${row}: the extension gives no more time to ${keys.join(", ")}, whose due time is already as late`,
  unmarked: ({ share }: { share: number }): string => `${share}% is still to be marked by hand`,
  "stale-marks": "the source has changed since it was marked",
  "stale-comments": ({ keys }: Students): string =>
    `the source has changed since it was commented on; keep or remove each comment in judge review: ${keys.join(", ")}`,
  "marks-outranked": ({ keys }: Students): string =>
    `points in marks.json do not count, since a grade is given or no program counts: ${keys.join(", ")}`,
  "marks-unused": ({ keys }: Students): string =>
    `marks.json has marks that fit nobody in this grading, and keeps them: ${keys.join(", ")}`,
  "adjust-cut": ({ keys }: Students): string =>
    `the adjust in overrides.csv does not count in full, since a grade stays within the scale: ${keys.join(", ")}`,
  "earlier-due-time": ({ keys }: Students): string =>
    `the worksheet has an earlier due time than the class's, and the class's counts, for: ${shortList(keys)}`,
  "later-due-times": "the class's due time counts for nobody, since the worksheet gives everybody a later one",
  "comments-flattened": ({ keys }: Students): string =>
    `uploading the worksheet turns your own comments into plain text, with no links or line breaks, for: ${shortList(keys)}`,
  "unread-sent-time": ({ text }: { text: string }): string =>
    `may be late, but the time of submission cannot be read ("${text}"); download the worksheet in English, or give a grade`,
  "unread-due-time": ({ text }: { text: string }): string =>
    `may have more time, but the worksheet's date cannot be read ("${text}"); give that date as the extension in overrides.csv`,
  "drafts-graded": ({ keys }: Students): string =>
    `given a grade, though Moodle has the work as a draft that was never submitted: ${keys.join(", ")}`,
  "grades-locked": ({ keys }: Students): string =>
    `Moodle will not take these students' grades, which are locked or overridden in its gradebook: ${keys.join(", ")}`,
  "zeros-dropped": ({ keys }: Students): string =>
    `recent versions of Moodle skip a grade of 0 in the worksheet, so check these after the upload: ${keys.join(", ")}`,
};

const pt: typeof en = {
  "in-exercises": ({ causes }, say) =>
    causes.map(({ names, reason }) => `${names.join(", ")}: ${say(reason).split("\n")[0]}`).join("; "),
  "like-assignment": ({ names }) =>
    `${shortList(names)} contam como grupos de um só problema; se são exercícios separados, acrescente --assignment`,
  "no-team-page": ({ keys }) =>
    `feedback.zip não chega a quem não está num grupo do Moodle com nota, por isso entregue as páginas de feedback/ a: ${keys.join(", ")}`,
  "no-times":
    "ninguém tem desconto por atraso, porque não se sabe a hora das entregas; a tabela de notas do Moodle indica essa hora (--gradebook)",
  "no-time": ({ keys }) => `sem desconto por atraso, porque não se sabe a hora da entrega: ${keys.join(", ")}`,
  "not-probed": ({ names }) => `--probe não experimentou ${shortList(names)}, por falta de um gerador`,
  "may-be-in-group": ({ group }) =>
    `não tem arquivos, mas pode estar num grupo como ${group}; o download do Canvas não diz quem são os membros`,
  "may-be-unmatched": ({ key }) => `não tem arquivos, mas pode ter enviado ${key}, que não está na tabela de notas`,
  "not-in-download": "a tabela de notas diz que houve entrega, mas ela não está no download",
  "cell-kept": ({ key, held }) => `a tabela de notas tem "${held}" para ${key}, que fica no lugar da nota`,
  "cells-replaced": ({ changes }) => `gradebook.csv substitui notas que a tabela já tinha: ${changes.join("; ")}`,
  "given-rescaled": ({ maxScore, changes }) =>
    `as notas de overrides.csv contam na escala de --max-score (${decimal(maxScore)}), e a tabela de notas tem outro máximo, por isso recebe: ${changes.join("; ")}`,
  "solution-fails": ({ names }) =>
    `a solução do próprio problema falha em ${shortList(names)}, tal como a maior parte da turma; confirme as respostas com judge verify antes de usar estas notas`,
  "nested-answers": ({ inner, outer }) =>
    `com "compare": "contains", um programa que escreve "${outer}" também passa onde a resposta é "${inner}"; use outra comparação`,
  "no-maximum": ({ maxScore }) =>
    `a tabela de notas não indica a nota máxima, por isso vale a de --max-score (${decimal(maxScore)})`,
  "lost-case": ({ file }) => `${file} não tem entrada, por isso não é um caso`,
  "passed-over": ({ paths }) => `ignorado, por não ser de ninguém: ${paths.join(", ")}`,
  "stale-gradebook": "gradebook.csv é de uma avaliação anterior; use --gradebook para gerar um novo",
  "scale-changed": ({ from, to }) =>
    `--max-score era ${decimal(from)}; as notas de overrides.csv passam a contar na escala de 0 a ${decimal(to)}`,
  "columns-not-read": ({ names }) => `overrides.csv tem colunas suas, que não são lidas: ${names.join(", ")}`,
  "rows-decide-nothing": ({ rows }) =>
    `overrides.csv, ${rows.length > 1 ? "linhas" : "linha"} ${shortList(rows)}: há um nome, mas nenhuma decisão`,
  "cells-without-heading": ({ rows }) =>
    `overrides.csv, ${rows.length > 1 ? "linhas" : "linha"} ${shortList(rows)}: uma célula numa coluna sem título não é lida`,
  "cell-outranked": ({ row, field, keys, byRow, byField }) =>
    `overrides.csv, linha ${row}: a célula ${field} não conta para ${keys.join(", ")}, porque prevalece a célula ${byField} da linha ${byRow}`,
  "extends-nothing": ({ row, keys }) =>
    `overrides.csv, linha ${row}: a prorrogação não dá mais tempo a ${keys.join(", ")}, cujo prazo já era igual ou maior`,
  unmarked: ({ share }) => `falta corrigir à mão a parte que vale ${decimal(share)}%`,
  "stale-marks": "o código mudou depois de ser corrigido",
  "stale-comments": ({ keys }) =>
    `o código mudou depois de ser comentado; mantenha ou retire cada comentário no judge review: ${keys.join(", ")}`,
  "marks-outranked": ({ keys }) =>
    `há pontos em marks.json que não contam, porque a nota foi definida ou nenhum programa conta: ${keys.join(", ")}`,
  "marks-unused": ({ keys }) =>
    `marks.json tem correções que não são de ninguém nesta avaliação, e guarda-as: ${keys.join(", ")}`,
  "adjust-cut": ({ keys }) =>
    `o ajuste de overrides.csv não conta por inteiro, porque a nota fica dentro da escala: ${keys.join(", ")}`,
  "earlier-due-time": ({ keys }) =>
    `a tabela de notas tem um prazo anterior ao da turma, e vale o da turma, para: ${shortList(keys)}`,
  "later-due-times": "o prazo da turma não conta para ninguém, porque a tabela de notas dá a todos um prazo maior",
  "comments-flattened": ({ keys }) =>
    `o envio da tabela de notas transforma os seus comentários em texto simples, sem links nem quebras de linha, para: ${shortList(keys)}`,
  "unread-sent-time": ({ text }) =>
    `pode ter atraso, mas não foi possível ler a hora da entrega ("${text}"); obtenha a tabela de notas em português, ou indique uma nota`,
  "unread-due-time": ({ text }) =>
    `pode ter mais prazo, mas não foi possível ler a data da tabela de notas ("${text}"); indique essa data em extension, em overrides.csv`,
  "drafts-graded": ({ keys }) =>
    `com nota, embora o trabalho esteja no Moodle como rascunho, sem entrega final: ${keys.join(", ")}`,
  "grades-locked": ({ keys }) =>
    `o Moodle não vai aceitar estas notas, que estão bloqueadas ou foram alteradas na tabela de notas da disciplina: ${keys.join(", ")}`,
  "zeros-dropped": ({ keys }) =>
    `as versões recentes do Moodle ignoram a nota 0 na tabela de notas, por isso confirme estas depois do envio: ${keys.join(", ")}`,
};

export const GRADING_MESSAGES = { en, pt };

/** The reasons that a student may read, since they tell only of what was sent. The others are for the teacher. */
export const FOR_STUDENTS: ReadonlySet<string> = new Set<Message["code"]>([
  "no-file",
  "empty-zip",
  "empty-attempt",
  "no-source",
  "several-programs",
  "disguised",
  "name-clash",
  "other-exercise",
  "not-sent",
  "may-be-stray",
  "sent-earlier",
  "unmarked",
]);

/** The codes whose only value is a list of students' keys. */
type CodeWithKeys = Extract<Message, Students & { row?: never }>["code"];

/** A note that lists these students, or no note if there are none. */
export function noteOn(code: CodeWithKeys, students: { key: string }[]): Message[] {
  return students.length > 0 ? [{ code, keys: students.map(({ key }) => key) }] : [];
}
