// The slips that a beginner makes on the command line, in naming a problem or a program.

export type ForeignFormat = keyof typeof FOREIGN_FORMATS;

const FOREIGN_FORMATS = {
  coderunner: { en: "CodeRunner's XML", pt: "o XML do CodeRunner" },
  classroom: { en: "GitHub Classroom's list of commands", pt: "a lista de comandos do GitHub Classroom" },
  "vpl-script": { en: "a custom evaluator for VPL", pt: "um avaliador personalizado do VPL" },
};

const en = {
  "no-such-program": ({ path }: { path: string }): string => `no such program: ${path}`,
  "saved-as-text": ({ path, better }: { path: string; better: string }): string =>
    `${path} was saved with .txt at the end of its name; rename it to ${better}`,
  "not-a-program": ({ path, extensions }: { path: string; extensions: string }): string =>
    `cannot run ${path}: it is neither an executable nor a source file (${extensions}); for other languages use --command`,
  "holds-no-source": ({ path, extensions }: { path: string; extensions: string }): string =>
    `${path} holds no source file (${extensions})`,
  "holds-several": ({ path, names }: { path: string; names: string[] }): string =>
    `${path} holds several programs; name one of them: ${names.join(", ")}`,
  "name-a-program": ({ command }: { command: string }): string => `name a program to judge on these cases: ${command}`,
  swapped: ({ command }: { command: string }): string => `the problem comes first, then the program: ${command}`,
  "file-as-problem": ({ path }: { path: string }): string =>
    `${path} is a file; the problem, or folder of cases, comes first`,
  "no-such-cases": ({ path }: { path: string }): string => `no such folder of cases: ${path}`,
  "holds-no-cases": ({ path }: { path: string }): string =>
    `no cases in ${path}: expected pairs such as 1.in and 1.out`,
  "unsupported-tests": ({ path, format }: { path: string; format: ForeignFormat }): string =>
    `${path} is ${FOREIGN_FORMATS[format].en}, which the judge does not read; save its tests as pairs such as 1.in and 1.out`,
  "unknown-problem": ({ name, known }: { name: string; known: string[] }): string =>
    `unknown problem "${name}": use a folder of cases or one of ${known.join(", ")}; --suite names another suite`,
};

const pt: typeof en = {
  "no-such-program": ({ path }) => `o programa ${path} não existe`,
  "saved-as-text": ({ path, better }) => `${path} foi gravado com .txt no fim do nome; mude o nome para ${better}`,
  "not-a-program": ({ path, extensions }) =>
    `${path} não é um executável nem um arquivo de código (${extensions}); para outras linguagens, use --command`,
  "holds-no-source": ({ path, extensions }) => `${path} não tem nenhum arquivo de código (${extensions})`,
  "holds-several": ({ path, names }) => `${path} tem vários programas; indique um deles: ${names.join(", ")}`,
  "name-a-program": ({ command }) => `indique o programa a testar com estes casos: ${command}`,
  swapped: ({ command }) => `primeiro vem o problema, e depois o programa: ${command}`,
  "file-as-problem": ({ path }) => `${path} é um arquivo; primeiro vem o problema, ou a pasta de casos`,
  "no-such-cases": ({ path }) => `a pasta de casos ${path} não existe`,
  "holds-no-cases": ({ path }) => `não há casos em ${path}: cada caso é um par como 1.in e 1.out`,
  "unsupported-tests": ({ path, format }) =>
    `${path} é ${FOREIGN_FORMATS[format].pt}, que este avaliador não lê; grave os testes como pares, como 1.in e 1.out`,
  "unknown-problem": ({ name, known }) =>
    `o problema "${name}" não existe: indique uma pasta de casos ou um destes: ${known.join(", ")}; --suite indica outra coleção`,
};

export const USAGE_MESSAGES = { en, pt };
