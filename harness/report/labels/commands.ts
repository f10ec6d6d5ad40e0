import { counted } from "../../message/grammar.ts";
import { translated } from "../../message/locale.ts";

/** The labels of `judge list`, `new`, `regrade`, `bundle` and `doctor`. */
export const commandLabels = translated({
  en: {
    listColumns: ["Problem", "Title", "Time", "Memory", "Cases"] as [string, string, string, string, string],
    made: (problem: string, fixtures: string): string =>
      `Made ${problem} and ${fixtures}. Edit them, then check the problem with:`,
    madeFolder: (folder: string): string =>
      `Made ${folder}. Edit it, then check it and write any missing answers with:`,
    regrading: (command: string): string => `Grading again with: ${command}`,
    regradingWithoutSandbox: "There is no sandbox, so students' code runs with all your rights. --sandbox turns it on.",
    theBundle: "the bundle",
    wroteBundle: (place: string, kilobytes: string): string => `Wrote ${place} (${kilobytes} KB)`,
    wroteNothing: "Nothing was written.",
    tooNew: (functions: string): string => `Node 12, which beecrowd runs, lacks ${functions}`,
    needsPython: (version: string): string => `the program's syntax needs Python ${version} or later on the judge`,
    needsPackages: (names: string): string => `installed packages are not bundled, so the judge must have ${names}`,
    tooLarge: "Codeforces takes no file over 64 KB; include only the parts of a library that you use",
    asItIs: (path: string): string => `${path} passes alone, so you can also submit it as it is`,
    trying: "Trying each toolchain",
    languages: "Languages",
    protections: "Protections",
    findings: "Tools for findings",
    sanitizers: "finds the line of a crash, an endless loop or a memory error",
    noSanitizers:
      "crashes and endless loops get no line: the compiler's libasan and libubsan are missing or cannot run",
    filling: "shows when an unset variable changes the output",
    noFilling: "only warnings will show unset variables: this needs gcc 12 or clang 16",
    allLimits: "CPU time, memory and output, over the whole process tree",
    sandbox: "bubblewrap, for grade and for test --sandbox",
    onlyOutside: (fault: string): string => `it works outside the sandbox, but inside ${fault}`,
  },
  pt: {
    listColumns: ["Problema", "Título", "Tempo", "Memória", "Casos"],
    made: (problem, fixtures) =>
      `Foram criadas as pastas ${problem} e ${fixtures}. Depois de as editar, verifique o problema com:`,
    madeFolder: (folder) =>
      `Foi criada a pasta ${folder}. Depois de a editar, verifique o problema e grave as respostas que faltarem com:`,
    regrading: (command) => `Nova avaliação com: ${command}`,
    regradingWithoutSandbox:
      "Não há sandbox, por isso o código dos alunos tem todas as suas permissões. Para a ativar, use --sandbox.",
    theBundle: "o arquivo único",
    wroteBundle: (place, kilobytes) => `Foi gravado ${place} (${kilobytes.replace(".", ",")} KB)`,
    wroteNothing: "Nada foi gravado.",
    tooNew: (functions) => `o Node 12, que o beecrowd usa, não tem ${functions}`,
    needsPython: (version) => `a sintaxe do programa exige que o site tenha o Python ${version} ou mais recente`,
    needsPackages: (names) => `os pacotes instalados não são incluídos, por isso o site precisa de ter ${names}`,
    tooLarge: "o Codeforces não aceita arquivos com mais de 64 KB; inclua só as partes da biblioteca que usa",
    asItIs: (path) => `${path} passa sozinho, por isso também pode ser enviado tal como está`,
    trying: "Teste das ferramentas de cada linguagem",
    languages: "Linguagens",
    protections: "Proteções",
    findings: "Ferramentas de diagnóstico",
    sanitizers: "encontra a linha de uma falha, de uma repetição infinita ou de um erro de memória",
    noSanitizers:
      "as falhas e as repetições infinitas ficam sem linha: a libasan e a libubsan do compilador faltam ou não funcionam",
    filling: "mostra quando uma variável sem valor altera a saída",
    noFilling: "só os avisos mostram as variáveis sem valor: é preciso o gcc 12 ou o clang 16",
    allLimits: "tempo de CPU, memória e saída, em toda a árvore de processos",
    sandbox: "bubblewrap, para grade e para test --sandbox",
    onlyOutside: (fault) => `funciona fora da sandbox, mas dentro dela ${fault}`,
  },
});

/** The labels of `judge listen`. */
export const listenLabels = translated({
  en: {
    listening: (port: number): string =>
      `Listening on port ${port}. Click Competitive Companion on a problem's or a contest's page; Ctrl+C stops.`,
    addPort: (port: number): string => `Add ${port} to the custom ports in the extension's options.`,
    saved: (title: string, samples: number): string => `Saved ${title} (${counted(samples, "sample")}). Test it with:`,
    known: (title: string): string => `${title} was saved before. Test it with:`,
    interactive: 'it is interactive, so its samples only show a conversation; to test it, write an "interactor"',
    usesFiles: "its judge wants named files, but judge test uses stdin and stdout",
    shortBatch: (received: number, size: number): string =>
      `only ${received} of the ${size} problems came; click the extension on each missing problem's page`,
    noSample: "the page gave no sample; add cases such as sample/1.in and sample/1.out",
  },
  pt: {
    listening: (port) =>
      `À espera na porta ${port}. Clique no Competitive Companion na página de um problema ou de uma prova; Ctrl+C termina.`,
    addPort: (port) => `Acrescente ${port} às portas (custom ports) nas opções da extensão.`,
    saved: (title, samples) => `Foi gravado ${title} (${counted(samples, "exemplo")}). Teste com:`,
    known: (title) => `${title} já estava gravado. Teste com:`,
    interactive: 'é interativo, por isso os exemplos só mostram uma conversa; para testar, escreva um "interactor"',
    usesFiles: "o site pede arquivos com nome fixo, mas judge test usa stdin e stdout",
    shortBatch: (received, size) =>
      `só chegaram ${received} dos ${size} problemas; clique na extensão na página de cada um dos que faltam`,
    noSample: "a página não tinha exemplos; acrescente casos como sample/1.in e sample/1.out",
  },
});

/** The labels of `judge verify`. */
export const verificationLabels = translated({
  en: {
    suite: "Suite:",
    rightSolutions: "right solutions",
    /** By the name that a check has in JSON. The check of a solution is named as its file. */
    checks: {
      problem: "problem",
      inputs: "inputs",
      generator: "generator",
      statements: "statements",
      files: "files",
      goldens: "goldens",
    },
    skipped: "skipped:",
    moreFaults: (faults: number): string => `… and ${faults} more`,
    rewritten: (goldens: number): string => `${counted(goldens, "golden")} rewritten`,
    catches: "Cases that catch",
    sound: "The problem is sound.",
    unsound: "The problem is not sound.",
  },
  pt: {
    suite: "Coleção:",
    rightSolutions: "soluções certas",
    checks: {
      problem: "problema",
      inputs: "entradas",
      generator: "gerador",
      statements: "enunciados",
      files: "arquivos",
      goldens: "respostas",
    },
    skipped: "não verificado:",
    moreFaults: (faults) => `… e mais ${faults}`,
    rewritten: (goldens) => counted(goldens, "resposta reescrita", "respostas reescritas"),
    catches: "Casos que revelam",
    sound: "O problema está em ordem.",
    unsound: "O problema tem falhas.",
  },
});
