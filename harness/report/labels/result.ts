// The labels of a verdict and of a failed case, which every surface shows.
import type { Verdict } from "../../judge/result.ts";
import { translated } from "../../message/locale.ts";

const en = {
  verdicts: {
    JE: "judge error",
    CE: "compile error",
    OLE: "output limit exceeded",
    MLE: "memory limit exceeded",
    TLE: "time limit exceeded",
    RTE: "run-time error",
    WA: "wrong answer",
    AC: "accepted",
  } satisfies Record<Verdict, string>,
  onCases: (verdict: string, cases: number): string => `${verdict} on ${cases}`,
  groups: new Map<string, string>(),
  toolOutput: "The compiler's or interpreter's own message",
  arguments: "Arguments",
  input: "Input",
  firstDifference: "First difference",
  place: (line: number, column: number): string => `line ${line}, column ${column}`,
  answer: "Expected output",
  output: "Output",
  programOutput: "The program's output",
  conversation: "Conversation (> the program, < the interactor)",
  standardError: "Standard error",
  empty: "(empty)",
  // `expected` and `found` must fit a gutter of eight characters.
  expected: "expected",
  found: "found",
  shouldEnd: "(the output should end here)",
  ends: "(the output ends here)",
  andMore: (items: number): string => `and ${items} more`,
};

const pt: typeof en = {
  verdicts: {
    JE: "erro do avaliador",
    CE: "erro de compilação",
    OLE: "limite de saída excedido",
    MLE: "limite de memória excedido",
    TLE: "limite de tempo excedido",
    RTE: "erro de execução",
    WA: "resposta errada",
    AC: "resposta certa",
  },
  onCases: (verdict, cases) => `${verdict} em ${cases}`,
  groups: new Map(Object.entries({ sample: "exemplos", cases: "casos", secret: "secretos" })),
  toolOutput: "Mensagem original do compilador ou do interpretador, sem tradução",
  arguments: "Argumentos",
  input: "Entrada",
  firstDifference: "Primeira diferença",
  place: (line, column) => `linha ${line}, coluna ${column}`,
  answer: "Saída esperada",
  output: "Saída",
  programOutput: "Saída do programa",
  conversation: "Conversa (> o programa, < o interlocutor)",
  standardError: "Saída de erro",
  empty: "(vazia)",
  expected: "esperado",
  found: "obtido",
  shouldEnd: "(a saída devia acabar aqui)",
  ends: "(a saída acaba aqui)",
  andMore: (items) => `e mais ${items}`,
};

export const resultLabels = translated({ en, pt });
