import type { Verdict } from "../../judge/result.ts";
import { translated } from "../../message/locale.ts";

const en = {
  names: {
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
};

const pt: typeof en = {
  names: {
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
};

export const verdictLabels = translated({ en, pt });
