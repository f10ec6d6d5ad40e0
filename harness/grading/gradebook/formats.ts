// The layouts of Moodle's and Canvas's gradebooks. Headings come here in lower case and without accents.
import { folded } from "../../text/names.ts";
import { dueTimeIn, spelledTime, typedTime } from "../../text/time.ts";
import type { SiteTimes } from "../lateness.ts";
import type { Gradebook, GradebookRow } from "./gradebook.ts";
import { numberIn } from "./sheet.ts";

/** What is known of a sheet before its grade column is chosen. Columns are given by their indices. */
export interface GradebookFormat {
  site: Gradebook["site"];
  /** The columns that could be filled in. */
  fillableColumns: number[];
  /** The fillable columns that look like a grade's. */
  likelyColumns: number[];
  commentColumn?: number;
  readRows(gradeColumn: number): GradebookRow[];
  /** Says why the site would not take points in the column. */
  findObstacle(gradeColumn: number): string | undefined;
}

const MOODLE_HEADINGS = {
  identifier: /^(identifier|identificador)$/,
  grade: /^(grade|nota|note|avaliacao|classificacao|calificacion|bewertung|valutazione)$/,
  name: /^(full name|name|nome( completo)?|nombre completo|nom complet|vollstandiger name|student|aluno)$/,
  status: /^(status|estado|statut|stato|situacao)$/,
  group: /^(group|team|grupo|equipa|equipe|gruppe|groupe|gruppo|groep)$/,
  maximum: /maxim|bestwertung/,
  scale: /^(scale|escala|scala|bareme|(bewertungs)?skala)$/,
  due: /^(due date|data de entrega|data limite para .*|fecha de entrega)$/,
  changeable: /^(grade can be changed|(a )?nota pode ser alterada\.?|la calificacion puede ser cambiada)$/,
  sentAt: /^(last modified|ultima \w+) \((submission|envio|submissao|entrega)\)$/,
  comment: /^(feedback comments?|comentarios? d[eo] (feedback|retorno|avaliacao|retroalimentacion))$/,
};
const MOODLE_SUBMITTED = /^(submitted|enviado|submetido|zur bewertung abgegeben)/;
const MOODLE_DRAFT = /^(draft|reopened|rascunho|trabalho em curso|reabert|borrador|reabierto|brouillon|entwurf|bozza)/;
const NO = /^(no|nao|non|nein)$/;
/** A year or a time of day. "3 days 2 hours late" has neither. */
const HAS_TIME = /\d{4}|\d[:h/.-]\d/;
/** "Participant 11", "Participante 11", "Teilnehmer/in11". */
const MOODLE_PARTICIPANT = /^\s*\p{L}[^\d@]*(\d+)\s*$/u;

const CANVAS_POINTS_POSSIBLE = /^(points possible|pontos possiveis|puntos posibles)$/;
const CANVAS_SECTION = /^(section|secao|seccao|turma)$/;
/** Canvas ends an assignment's heading with its id: "Lab 4 (5550)". */
const CANVAS_ASSIGNMENT = /\(\d+\)$/;

/**
 * Moodle's offline grading worksheet, whose headings are translated. In every language the columns are in one order:
 * identifier, name (unless marking is anonymous), status, the three dates of overrides (from, due and cut-off), group,
 * marker, grade, and then the maximum or the scale.
 */
export function recogniseMoodle(headings: string[], rows: string[][]): GradebookFormat | undefined {
  const columnOf = (name: keyof typeof MOODLE_HEADINGS): number =>
    headings.findIndex((heading) => MOODLE_HEADINGS[name].test(heading));
  // Names such as "Aluno 12" look like identifiers too, so a heading that we know decides.
  const idCandidates = columnOf("identifier") < 0 ? [...headings.keys()] : [columnOf("identifier")];
  const id = idCandidates.find((index) => rows.every((cells) => MOODLE_PARTICIPANT.test(cells[index] ?? ""))) ?? -1;
  const [firstRow] = rows;
  if (id < 0 || !firstRow) return undefined;
  const name = columnOf("name");
  const status = columnOf("status");
  const group = columnOf("group");
  const maximum = columnOf("maximum");
  const sentAt = columnOf("sentAt");
  const comment = columnOf("comment");
  const changeable = columnOf("changeable");

  const readRows = (gradeColumn: number): GradebookRow[] => {
    const isAnonymous = status === id + 1 || gradeColumn <= id + 2;
    const usualName = isAnonymous ? id : id + 1;
    const maximumFollows = maximum < 0 && numberIn(firstRow[gradeColumn + 1]) !== undefined;
    const hasOverrideDates = status >= 0 && gradeColumn - status > 3;
    const due = columnOf("due") < 0 && hasOverrideDates ? status + 2 : columnOf("due");
    return rows.map((cells) => {
      const cell = (index: number): string => cells[index]?.trim() ?? "";
      return {
        cells,
        id: MOODLE_PARTICIPANT.exec(cell(id))?.[1] ?? "",
        // The name of a suspended student comes inside HTML.
        name: cell(name < 0 ? usualName : name).replace(/^<span [^>]*>|\s*<(i|img) .*<\/span>$/gs, ""),
        identifier: cell(id),
        group: cell(group),
        hasSubmitted: MOODLE_SUBMITTED.test(folded(cell(status))),
        isDraft: MOODLE_DRAFT.test(folded(cell(status))),
        isLocked: NO.test(folded(cell(changeable))),
        times: readTimes(cell(sentAt), cell(status), cell(due)),
        otherIds: cells.slice(0, gradeColumn).filter((_, index) => ![id, status, group].includes(index)),
        maximum: cell(maximumFollows ? gradeColumn + 1 : maximum),
      };
    });
  };

  // A scale's cell has one name on each line, and is the same in every row.
  const findObstacle = (gradeColumn: number): string | undefined => {
    const next = firstRow[gradeColumn + 1] ?? "";
    const scaleFollows = maximum < 0 && next.includes("\n") && rows.every((cells) => cells[gradeColumn + 1] === next);
    const scale = scaleFollows ? next : firstRow[columnOf("scale")];
    return scale && `is on a scale of names (${scale.trim().replace(/\s*\n\s*/g, ", ")})`;
  };

  const fillableColumns = [...headings.keys()].filter((index) => ![id, name, maximum].includes(index));
  const likelyColumns = fillableColumns.filter((index) => MOODLE_HEADINGS.grade.test(headings[index] ?? ""));
  const commentColumn = comment < 0 ? undefined : comment;
  return { site: "Moodle", fillableColumns, likelyColumns, commentColumn, readRows, findObstacle };
}

/** The only time that a status can hold is that of "Extension granted until". */
function readTimes(sent: string, status: string, due: string): SiteTimes {
  // A day alone does not tell whether the work came before that day's due time.
  const sentAt = /\d[:h]\d/.test(sent) ? (spelledTime(sent) ?? typedTime(sent)) : undefined;
  const dueTimes = [status, due].flatMap((text) => dueTimeIn(text) ?? []);
  return {
    sentAt,
    ownDue: dueTimes.sort().at(-1),
    unreadSentAt: !sentAt && HAS_TIME.test(sent) ? sent : undefined,
    unreadDue: [status, due].find((text) => HAS_TIME.test(text) && !dueTimeIn(text)),
  };
}

/** Canvas's gradebook export. The name comes before the ID, in one column or in two. */
export function recogniseCanvas(headings: string[], rows: string[][]): GradebookFormat | undefined {
  const idColumn = headings.indexOf("id");
  if (idColumn !== 1 && !(idColumn === 2 && headings[0] === "lastname")) return undefined;
  const isPointsRow = (cells: string[]): boolean =>
    CANVAS_POINTS_POSSIBLE.test(folded(cells[0] ?? "")) || (!cells[idColumn] && cells.some(numberIn));
  const points = rows.find(isPointsRow)?.map((cell) => cell.trim()) ?? [];
  const section = headings.findIndex((heading) => CANVAS_SECTION.test(heading));
  // The columns that Canvas computes have "(read only)" for their points.
  const fillableColumns = [...headings.keys()].filter(
    (index) => index > Math.max(section, idColumn) && !points[index]?.startsWith("("),
  );
  const assignments = fillableColumns.filter((index) => CANVAS_ASSIGNMENT.test(headings[index] ?? ""));
  const mayHoldId = (index: number): boolean =>
    index >= idColumn && index !== section && !assignments.includes(index) && !points[index];

  const readRows = (gradeColumn: number): GradebookRow[] =>
    rows.flatMap((cells) => {
      const id = cells[idColumn]?.trim();
      const name = cells.slice(0, idColumn).join(", ").trim();
      const otherIds = cells.slice(0, gradeColumn).filter((_, index) => mayHoldId(index));
      return id ? { cells, id, name, otherIds, maximum: points[gradeColumn] ?? "" } : [];
    });

  const findObstacle = (gradeColumn: number): string | undefined => {
    const lacksPoints = points.length > 0 && assignments.includes(gradeColumn) && !points[gradeColumn];
    return lacksPoints ? "has no points possible" : undefined;
  };

  const likelyColumns = assignments.length > 0 ? assignments : fillableColumns;
  return { site: "Canvas", fillableColumns, likelyColumns, readRows, findObstacle };
}
