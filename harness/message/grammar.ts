// The Portuguese is for Brazil and Portugal alike. Advise as in "Verifique", with neither "você" nor "tu". Name a step
// with a noun ("compilação"), since "compilando" and "a compilar" each belong to one country. Keep to these words:
// arquivo (file), pasta (folder), gravar (save), caso (case), entrada, saída, resposta (answer), pontuação (score),
// nota (grade), tabela de notas (gradebook), estudante, entrega (submission), avaliador (judge), verificador (checker),
// interlocutor (interactor), alerta (a student's flag).
import { decimal, inLocale } from "./locale.ts";

/** How a process ended. */
export type Ending = { signal: string | null; status: number | null };

export type ExceededLimit = "cpu" | "wall" | "memory" | "output";

const MAX_LISTED = 6;

/** An amount with the words that agree with it. `many` is needed only where the plural does more than add an s. */
export function counted(amount: number, one: string, many = `${one}s`): string {
  return `${decimal(amount)} ${amount === 1 ? one : many}`;
}

/** The first few names, and how many more there are. */
export function shortList(names: string[]): string {
  const more = names.length - MAX_LISTED;
  const rest = more > 0 ? inLocale({ en: ` and ${more} more`, pt: ` e mais ${more}` }) : "";
  return names.slice(0, MAX_LISTED).join(", ") + rest;
}

/** Words how a process ended, to follow "with" or "com": "SIGSEGV", or "status 3". */
export function ending(signal: string | null, status: number | null): string {
  return signal ?? inLocale({ en: `status ${status}`, pt: `o código de saída ${status}` });
}

/** Joins the sentences that are given, and skips the others. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
