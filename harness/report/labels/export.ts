import { counted, shortList } from "../../message/grammar.ts";
import { decimal, translated } from "../../message/locale.ts";

/** What `judge export` tells the teacher about the thing that it wrote. */
export const exportLabels = translated({
  en: {
    wrote: (out: string, files: number): string => `Wrote ${out} (${counted(files, "file")})`,
    wrotePage: (out: string, mb: number, language: string): string =>
      `Wrote ${out} (${mb} MB), for programs in ${language}. Students open it in a browser.`,
    readableInPage: "students can read the checker in the page's source",
    strangers: (out: string, names: string[]): string =>
      `${out} also holds files that are not the export's: ${shortList(names)}`,
    ownLanguages: (ids: string[]): string =>
      `setup.sh does not know ${shortList(ids)}; add a line to it that installs what "languages" calls`,

    readable: (path: string): string => `students can read ${path}; see that it gives no solution away`,
    holdsMistakes: (names: string[]): string => `it holds known mistakes: ${shortList(names)}`,
    leftOut: (names: string[], file: string = "problem.json"): string =>
      `left out: ${shortList(names)}. List what students should get under "handout" in ${file}`,

    setPoints: (points: number): string => `set the assignment's autograder points to ${points}`,
    noLateness: "the autograder takes nothing off for lateness; set that on Gradescope",
    tooSlow: (minutes: number, most: number): string =>
      `a program that hangs on every case could take ${minutes} minutes, and Gradescope gives 0 after ${most} minutes; ` +
      "raise the autograder's timeout there, or lower the time limit",
    tooLarge: (megabytes: number, most: number): string =>
      `a program and the harness could take ${megabytes} MB, and Gradescope's default container has ${most} MB; ` +
      "choose a larger one there, or lower the memory limit",

    noStatement: "it lacks a statement, which Kattis asks for: write a README.md",
    noValidator: 'it lacks an input validator, which Kattis asks for: name a "validator" in problem.json',
    noSolution: 'it lacks an accepted submission, which Kattis asks for: name a "solution" in problem.json',
    noSecret: "it lacks a secret case, which Kattis asks for",
    noArguments: "Kattis passes no arguments",
    tidied: (inputs: number): string =>
      `the package has ${counted(inputs, "input")} only as tidied to UTF-8 with LF, and answers that were made from the ` +
      "files as saved may not fit them (delete such answers, and judge verify --update makes them again)",
    notCarried: (keys: string[]): string =>
      `the package cannot carry ${shortList(keys)}; the judging system's own rules apply`,
    passOrFail: "the package is pass or fail: it has no points, for groups or for cases",
    needs: (tools: string[]): string => `for its validators, the judging system needs ${shortList(tools)}`,
    noShell: "its validators are shell scripts, and so were not run here",
    noPictures: "pictures and $…$ formulas are not converted to LaTeX; add them to problem_statement/ by hand",
    plainName: (example: string): string => `Kattis wants only a-z and 0-9 in a package's name, such as ${example}`,
  },
  pt: {
    wrote: (out, files) => `Foi gravado ${out} (${counted(files, "arquivo")})`,
    wrotePage: (out, mb, language) =>
      `Foi gravado ${out} (${decimal(mb)} MB), para programas em ${language}. Os estudantes abrem-no num navegador.`,
    readableInPage: "os estudantes podem ler o verificador no código da página",
    strangers: (out, names) => `${out} também tem arquivos que não são da exportação: ${shortList(names)}`,
    ownLanguages: (ids) =>
      `o setup.sh não conhece ${shortList(ids)}; acrescente-lhe uma linha que instale o que "languages" chama`,

    readable: (path) => `os estudantes podem ler ${path}; verifique se não revela uma solução`,
    holdsMistakes: (names) => `contém erros conhecidos: ${shortList(names)}`,
    leftOut: (names, file = "problem.json") =>
      `ficou de fora: ${shortList(names)}. Indique em "handout", no ${file}, o que os estudantes devem receber`,

    setPoints: (points) => `no Gradescope, ponha os pontos do autograder em ${points}`,
    noLateness: "o autograder não desconta nada por atraso; defina o desconto no Gradescope",
    tooSlow: (minutes, most) =>
      `um programa que não termina em nenhum caso pode levar ${minutes} minutos, e o Gradescope dá 0 após ${most}; ` +
      "aumente lá o timeout do autograder, ou reduza o limite de tempo",
    tooLarge: (megabytes, most) =>
      `um programa e o avaliador podem ocupar ${megabytes} MB, e o container padrão do Gradescope tem ${most} MB; ` +
      "escolha lá um maior, ou reduza o limite de memória",

    noStatement: "falta um enunciado, que o Kattis exige: escreva um README.md",
    noValidator: 'falta um validador de entradas, que o Kattis exige: indique um "validator" no problem.json',
    noSolution: 'falta uma solução certa, que o Kattis exige: indique uma "solution" no problem.json',
    noSecret: "falta um caso secreto, que o Kattis exige",
    noArguments: "o Kattis não passa argumentos",
    tidied: (inputs) =>
      `o pacote tem ${counted(inputs, "entrada")} só em UTF-8 com LF, e as respostas feitas com os arquivos originais ` +
      "podem não servir (apague essas respostas, e judge verify --update faz outras)",
    notCarried: (keys) => `o pacote não pode levar ${shortList(keys)}; valem as regras do sistema de avaliação`,
    passOrFail: "o pacote só aprova ou reprova: não tem pontos, nem por grupo nem por caso",
    needs: (tools) => `para os validadores, o sistema de avaliação precisa de ${shortList(tools)}`,
    noShell: "os validadores são scripts de shell, por isso não foram executados aqui",
    noPictures: "figuras e fórmulas $…$ não são convertidas para LaTeX; acrescente-as à mão em problem_statement/",
    plainName: (example) => `o Kattis só aceita a-z e 0-9 no nome de um pacote, como em ${example}`,
  },
});

/** What a student reads on Gradescope. */
export const gradescopeLabels = translated({
  en: {
    casesPassed: (passed: number, total: number): string => `${passed} of ${total} cases passed`,
    caseNamed: (name: string): string => `case ${name}`,
    submission: "submission",
    nothingGraded: (reason: string): string => `Nothing was graded: ${reason}. Submit one program.`,
  },
  pt: {
    casesPassed: (passed, total) => `casos certos: ${passed} de ${total}`,
    caseNamed: (name) => `caso ${name}`,
    submission: "entrega",
    nothingGraded: (reason) => `Nada foi avaliado: ${reason}. Envie um único programa.`,
  },
});
