import { folded } from "../../text/names.ts";
import type { GradebookRow, Reading } from "./gradebook.ts";
import { numberIn } from "./sheet.ts";

const POINTS_POSSIBLE = /^(points possible|pontos possiveis|puntos posibles)$/;
const SECTION = /^(section|secao|seccao|turma)$/;

/** Canvas's gradebook export. The name comes before the ID, in one column or in two. */
export function canvas(headings: string[], rows: string[][]): Reading | undefined {
  const idAt = headings.indexOf("id");
  if (idAt !== 1 && !(idAt === 2 && headings[0] === "lastname")) return undefined;
  const isPoints = (row: string[]): boolean =>
    POINTS_POSSIBLE.test(folded(row[0] ?? "")) || (!row[idAt] && row.some(numberIn));
  const points = rows.find(isPoints)?.map((cell) => cell.trim()) ?? [];
  const section = headings.findIndex((heading) => SECTION.test(heading));
  const offered = [...headings.keys()].filter(
    (index) => index > Math.max(section, idAt) && !points[index]?.startsWith("("),
  );
  const assignments = offered.filter((index) => /\(\d+\)$/.test(headings[index] ?? ""));
  const isLabel = (at: number): boolean => at >= idAt && at !== section && !assignments.includes(at) && !points[at];
  const lines = (column: number): GradebookRow[] =>
    rows.flatMap((cells) => {
      const id = cells[idAt]?.trim();
      const name = cells.slice(0, idAt).join(", ").trim();
      const labels = cells.slice(0, column).filter((_, at) => isLabel(at));
      return id ? { cells, id, name, labels, maximum: points[column] ?? "" } : [];
    });
  const obstacle = (column: number): string | undefined =>
    points.length > 0 && assignments.includes(column) && !points[column] ? "has no points possible" : undefined;
  return { site: "Canvas", offered, evident: assignments.length > 0 ? assignments : offered, lines, obstacle };
}
