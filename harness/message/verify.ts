// What `judge verify` finds in order, and what it finds wrong.
import { counted } from "./grammar.ts";
import { decimal } from "./locale.ts";
import type { InnerMessage, Say } from "./message.ts";

const en = {
  // Wraps another message, to say which file, case or input it concerns.
  about: (
    { subject, verdict, message }: { subject: string; verdict?: string; message: InnerMessage },
    say: Say,
  ): string => `${subject}: ${verdict ? `${verdict}, ` : ""}${say(message)}`,
  "inputs-checked": ({ inputs, validated }: { inputs: number; validated: boolean }): string =>
    `${inputs} ${validated ? "are valid" : "were read (there is no validator)"}`,
  "untidy-input": "save it as UTF-8 with LF line ends, a final newline and no BOM",
  "invalid-input": ({ status }: { status: number | null }): string => `the validator rejects it, with status ${status}`,
  "no-generator": "there is no generator",
  "unseeded-generator": "it gives two inputs for one seed; seed its random numbers with its first argument",
  "no-reference": 'there is no solution to check them with; name one with "solution" in problem.json',
  "generator-checked": ({ inputs, validated }: { inputs: number; validated: boolean }): string =>
    `${inputs} generated inputs ${validated ? "are valid" : "were drawn (there is no validator)"}`,
  "statements-checked": ({ statements }: { statements: number }): string =>
    `the examples of ${counted(statements, "statement")} equal the sample fixtures`,
  "no-statement": "there is no README.md",
  "example-fault": ({ path, fault }: { path: string; fault: "unknown" | "differs" | "unshown" }): string =>
    ({
      unknown: `shows ${path}, which is not a fixture`,
      differs: `its example differs from ${path}`,
      unshown: `does not show ${path}: open its block with \`\`\`text ${path}`,
    })[fault],
  "no-orphan": "none is orphaned",
  "orphan-file": ({ file }: { file: string }): string => `${file} belongs to no case`,
  "undeclared-mistake": ({ file }: { file: string }): string =>
    `submissions/wrong/${file} is not among problem.ts's mistakes`,
  "missing-golden": ({ name }: { name: string }): string => `${name} is missing; --update writes it`,
  "goldens-kept": (
    { program, name, detail }: { program: string; name?: string; detail: InnerMessage },
    say: Say,
  ): string =>
    `no golden was changed, because ${program} ${name ? `fails ${name}: ` : "does not build:\n"}${say(detail)}`,
  "goldens-checked": ({ program, cases }: { program: string; cases: number }): string =>
    `${program} passes ${counted(cases, "case")}`,
  "time-taken": ({ ms, seconds, tooSlow }: { ms: number; seconds: number; tooSlow: boolean }): string =>
    `takes at most ${ms} ms of the ${seconds} s${tooSlow ? ", more than half" : ""}`,
  "mistake-caught": ({ verdict, score }: { verdict: string; score: number | null }): string =>
    `gets ${verdict} and scores ${score}`,
  "other-verdict": ({ verdict, declared }: { verdict: string; declared: string }): string =>
    `gets ${verdict}, not ${declared}`,
  "caught-without-points": "only cases with no points catch it",
  "toolchain-absent": ({ language }: { language: string }): string => `no ${language} toolchain here`,
};

const pt: typeof en = {
  about: ({ subject, verdict, message }, say) => `${subject}: ${verdict ? `${verdict}, ` : ""}${say(message)}`,
  "inputs-checked": ({ inputs, validated }) =>
    validated ? counted(inputs, "válida") : `${counted(inputs, "lida")} (não há validador)`,
  "untidy-input": "grave em UTF-8, sem BOM, com fins de linha LF e uma quebra de linha no fim",
  "invalid-input": ({ status }) => `rejeitada pelo validador, com o código de saída ${status}`,
  "no-generator": "não há gerador",
  "unseeded-generator":
    "dá duas entradas diferentes para a mesma semente; use o primeiro argumento como semente dos números aleatórios",
  "no-reference": 'não há uma solução para conferir as respostas; indique uma com "solution" em problem.json',
  "generator-checked": ({ inputs, validated }) =>
    validated
      ? counted(inputs, "entrada gerada é válida", "entradas geradas são válidas")
      : `${counted(inputs, "entrada gerada", "entradas geradas")} (não há validador)`,
  "statements-checked": ({ statements }) =>
    `os exemplos de ${counted(statements, "enunciado")} são iguais aos casos de exemplo`,
  "no-statement": "não há README.md",
  "example-fault": ({ path, fault }) =>
    ({
      unknown: `mostra ${path}, que não é de nenhum caso`,
      differs: `o exemplo difere de ${path}`,
      unshown: `não mostra ${path}: abra o bloco com \`\`\`text ${path}`,
    })[fault],
  "no-orphan": "nenhum está sem uso",
  "orphan-file": ({ file }) => `${file} não pertence a nenhum caso`,
  "undeclared-mistake": ({ file }) => `submissions/wrong/${file} não consta de mistakes, em problem.ts`,
  "missing-golden": ({ name }) => `falta ${name}; use --update para gerar essa resposta`,
  "goldens-kept": ({ program, name, detail }, say) =>
    `nenhuma resposta foi alterada, porque ${program} ${name ? `falha em ${name}: ` : "não compila:\n"}${say(detail)}`,
  "goldens-checked": ({ program, cases }) => `${program} passa em ${counted(cases, "caso")}`,
  "time-taken": ({ ms, seconds, tooSlow }) =>
    `demora no máximo ${ms} ms, de um limite de ${decimal(seconds)} s${tooSlow ? ": mais de metade" : ""}`,
  "mistake-caught": ({ verdict, score }) =>
    `recebe ${verdict}, ${score === null ? "sem pontuação" : `com pontuação ${decimal(score)}`}`,
  "other-verdict": ({ verdict, declared }) => `recebe ${verdict}, e não ${declared}`,
  "caught-without-points": "só falha em casos que não valem pontos",
  "toolchain-absent": ({ language }) => `faltam aqui as ferramentas de ${language}`,
};

export const VERIFY_MESSAGES = { en, pt };
