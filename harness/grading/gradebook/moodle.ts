import { folded } from "../../text/names.ts";
import { spelledTime, typedTime } from "../../text/time.ts";
import type { GradebookRow, Reading } from "./gradebook.ts";
import { numberIn } from "./sheet.ts";

const IDENTIFIER = /^(identifier|identificador)$/;
const GRADE = /^(grade|nota|note|avaliacao|classificacao|calificacion|bewertung|valutazione)$/;
const FULL_NAME = /^(full name|name|nome( completo)?|nombre completo|nom complet|vollstandiger name|student|aluno)$/;
const STATUS = /^(status|estado|statut|stato|situacao)$/;
const GROUP = /^(group|team|grupo|equipa|equipe|gruppe|groupe|gruppo|groep)$/;
const SCALE = /^(scale|escala|scala|bareme|(bewertungs)?skala)$/;
const SUBMITTED = /^(submitted|enviado|submetido|zur bewertung abgegeben)/;
const SENT_AT = /^(last modified|ultima \w+) \((submission|envio|submissao|entrega)\)$/;
const COMMENT = /^(feedback comments?|comentarios? d[eo] (feedback|retorno|avaliacao))$/;
/** "Participant 11", "Participante 11", "Teilnehmer/in11". */
const PARTICIPANT = /^\s*\p{L}[^\d@]*(\d+)\s*$/u;

/**
 * Moodle's offline grading worksheet, whose headings are translated. In every language the columns are in one order:
 * identifier, name (unless marking is anonymous), status, group, grade, and then the maximum or the scale.
 */
export function moodle(headings: string[], rows: string[][]): Reading | undefined {
  // Names such as "Aluno 12" look like identifiers too, so a heading that we know decides.
  const headed = headings.findIndex((heading) => IDENTIFIER.test(heading));
  const isOfIds = (index: number): boolean => rows.every((cells) => PARTICIPANT.test(cells[index] ?? ""));
  const idAt = headings.findIndex((_, index) => (headed < 0 || index === headed) && isOfIds(index));
  if (idAt < 0 || rows.length === 0) return undefined;
  const at = (pattern: RegExp): number => headings.findIndex((heading) => pattern.test(heading));
  const [fullName, status, group, stated] = [at(FULL_NAME), at(STATUS), at(GROUP), at(/maxim|bestwertung/)];
  const [sentAt, comment] = [at(SENT_AT), at(COMMENT)];
  const offered = [...headings.keys()].filter((index) => ![idAt, fullName, stated].includes(index));

  function nameAt(column: number): number {
    if (fullName >= 0) return fullName;
    const isAnonymous = status === idAt + 1 || column <= idAt + 2;
    return isAnonymous ? idAt : idAt + 1;
  }

  function lineOf(cells: string[], column: number): GradebookRow {
    const cell = (index: number): string => cells[index]?.trim() ?? "";
    const maximumFollows = stated < 0 && numberIn(rows[0]?.[column + 1]) !== undefined;
    return {
      cells,
      id: PARTICIPANT.exec(cell(idAt))?.[1] ?? "",
      name: cell(nameAt(column)),
      identifier: cell(idAt),
      group: cell(group),
      hasSubmitted: SUBMITTED.test(folded(cell(status))),
      sentAt: spelledTime(cell(sentAt)) ?? typedTime(cell(sentAt)),
      // The only date that a status can hold is that of "Extension granted until".
      extendedTo: spelledTime(cell(status)),
      labels: cells.slice(0, column).filter((_, index) => ![idAt, status, group].includes(index)),
      maximum: cell(maximumFollows ? column + 1 : stated),
    };
  }

  /** A scale has one item a line, and is the same on every row. */
  function obstacle(column: number): string | undefined {
    const next = rows[0]?.[column + 1] ?? "";
    const scaleFollows = stated < 0 && next.includes("\n") && rows.every((cells) => cells[column + 1] === next);
    const scale = scaleFollows ? next : rows[0]?.[at(SCALE)];
    return (
      scale &&
      `is on a scale of names (${scale
        .trim()
        .split(/\s*\n\s*/)
        .join(", ")})`
    );
  }

  const evident = offered.filter((index) => GRADE.test(headings[index] ?? ""));
  const lines = (column: number): GradebookRow[] => rows.map((cells) => lineOf(cells, column));
  return { site: "Moodle", offered, evident, commentColumn: comment < 0 ? undefined : comment, lines, obstacle };
}
