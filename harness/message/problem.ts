// What is worth knowing about a problem and its settings, or about the machine that judges it.
import { counted } from "./grammar.ts";
import { decimal } from "./locale.ts";
import type { InnerMessage, Say } from "./message.ts";

/** Settings under which a failing program would pass. */
export interface Mend {
  ignorePrompts?: true;
  compare?: "tokens" | "transcript" | "contains" | "numbers";
  tolerance?: number;
  ignoreCase?: true;
}

const en = {
  // `allowed` and `needed` are in bytes, seconds or processes. `needed` is null where any limit is too low.
  "low-ulimit": ({ option, allowed, needed }: { option: string; allowed: number; needed: number | null }): string =>
    `this shell's ulimit ${option} allows ${ulimitAmount(option, allowed)}, and a program may need ${needed === null ? "more" : ulimitAmount(option, needed)}; raise it, or use a new shell`,
  "random-addresses": ({ detail }: { detail: string }): string =>
    `memory is laid out anew in each run (${detail}), so a program with an unset variable may vary`,
  "on-windows":
    "on Windows the clock, the output and the first process's memory are limited, but not CPU time or the number of processes. This has been run under Wine, and never on real Windows",
  "clock-only": ({ detail }: { detail: string }): string =>
    `only the clock and the output are limited, because ${detail}`,
  "machine-may-explain": ({ verdict, limit }: { verdict: string; limit: InnerMessage }, say: Say): string =>
    `its ${verdict} may be this machine's doing: ${say(limit)}`,
  "huge-tolerance": ({ tolerance }: { tolerance: number }): string =>
    `a tolerance of ${tolerance} lets almost any decimal pass; did you mean ${tolerance >= 10 ? (1 / tolerance).toExponential(0) : "1e-6"}?`,
  "passed-as-saved": ({ cases }: { cases: number }): string =>
    `${counted(cases, "case")} passed only with the input as it was saved, with its own line ends and encoding`,
  "would-pass": ({ program, mend }: { program: string; mend: Mend }): string =>
    `${program} passes these cases with ${asOptions(mend)}. If the exercise allows that, put ${asKeys(mend)} in problem.json or assignment.json`,
  "class-would-pass": ({ mended, programs, mend }: { mended: number; programs: number; mend: Mend }): string =>
    `${mended} of ${counted(programs, "program")} would go from failing to passing every case with ${asOptions(mend)}. If the exercise allows that, put ${asKeys(mend)} in problem.json or assignment.json`,
  "unread-case-file": ({ file }: { file: string }): string =>
    `${file} is not read, because the folder also has pairs of files; to use its cases, name it as the problem`,
  "assumed-max-grade": ({ grade }: { grade: number }): string =>
    `the grade reductions in points are taken off a grade of ${grade}; if the VPL activity has another, set "vplMaxGrade" in problem.json or assignment.json`,
};

const pt: typeof en = {
  "low-ulimit": ({ option, allowed, needed }) =>
    `o ulimit ${option} deste terminal permite ${ulimitAmount(option, allowed)}, e um programa pode precisar de ${needed === null ? "mais" : ulimitAmount(option, needed)}; aumente-o, ou abra outro terminal`,
  "random-addresses": ({ detail }) =>
    `os endereços de memória mudam a cada execução (${detail}), por isso um programa com uma variável sem valor pode variar`,
  "on-windows":
    "no Windows são limitados o tempo de relógio, a saída e a memória do primeiro processo, mas não o tempo de CPU nem o número de processos. Isto foi testado com o Wine, e nunca num Windows verdadeiro",
  "clock-only": ({ detail }) => `só o tempo de relógio e a saída são limitados (${detail})`,
  "machine-may-explain": ({ verdict, limit }, say) => `o ${verdict} pode ser culpa desta máquina: ${say(limit)}`,
  "huge-tolerance": ({ tolerance }) =>
    `uma tolerância de ${decimal(tolerance)} deixa passar quase qualquer número decimal; não seria ${tolerance >= 10 ? (1 / tolerance).toExponential(0) : "1e-6"}?`,
  "passed-as-saved": ({ cases }) =>
    `${counted(cases, "caso só passou", "casos só passaram")} com a entrada tal como foi gravada, com os fins de linha e a codificação originais`,
  "would-pass": ({ program, mend }) =>
    `${program} passa nestes casos com ${asOptions(mend)}. Se o exercício permitir isso, escreva ${asKeys(mend)} em problem.json ou assignment.json`,
  "class-would-pass": ({ mended, programs, mend }) =>
    `${mended} de ${counted(programs, "programa")} ${mended === 1 ? "deixaria de falhar e passaria" : "deixariam de falhar e passariam"} em todos os casos com ${asOptions(mend)}. Se o exercício permitir isso, escreva ${asKeys(mend)} em problem.json ou assignment.json`,
  "unread-case-file": ({ file }) =>
    `${file} não é lido, porque a pasta também tem pares de arquivos; para usar os casos dele, indique-o como o problema`,
  "assumed-max-grade": ({ grade }) =>
    `as reduções em pontos são tiradas de uma nota de ${grade}; se a atividade do VPL tem outra, defina "vplMaxGrade" em problem.json ou assignment.json`,
};

export const PROBLEM_MESSAGES = { en, pt };

function asOptions({ ignorePrompts, compare, tolerance, ignoreCase }: Mend): string {
  const options = [
    ignorePrompts && "--ignore-prompts",
    compare && `--compare ${compare}`,
    tolerance && `--tolerance ${tolerance}`,
    ignoreCase && "--ignore-case",
  ];
  return options.filter(Boolean).join(" ");
}

function asKeys(mend: Mend): string {
  return Object.entries(mend)
    .map(([key, value]) => `"${key}": ${JSON.stringify(value)}`)
    .join(", ");
}

/** A `ulimit` value with its unit: seconds for -t, a number of processes for -u, and otherwise a size. */
function ulimitAmount(option: string, amount: number): string {
  if (option === "-t") return `${amount} s`;
  return option === "-u" ? String(amount) : `${Math.round(amount / 2 ** 20)} MB`;
}
