import { counted } from "../../message/grammar.ts";
import { decimal, translated } from "../../message/locale.ts";

/** The labels of `judge test`. */
export const terminalLabels = translated({
  en: {
    hint: "Hint:",
    rule: "Rule:",
    note: "Note:",
    unlisted: (cases: number): string => `… and ${cases} more (--verbose lists them all)`,
    repeatWith: "Repeat with",
    points: (earned: number, points: number): string => `${earned} of ${counted(points, "point")}`,
    cases: (passed: number, total: number): string => `${passed}/${total} cases`,
    score: (score: number): string => `score ${score}`,
    noAnswer: "has no answer, so it is not judged",
    unjudged: (inputs: number): string => `${counted(inputs, "input")} not judged`,
    and: "and",
    atMost: (figures: string): string => `at most ${figures}`,
    byTheClock: (ms: number): string => `${ms} ms by the clock`,
    building: "building",
    explaining: "looking for a known mistake",
    notYours: (command: string): string =>
      `this judges our programs on our problems, and not your program. To judge the one in this folder: ${command}`,
    watching: "Watching for changes. Ctrl-C stops.",
  },
  pt: {
    hint: "Dica:",
    rule: "Regra:",
    note: "Aviso:",
    unlisted: (cases) => `… e mais ${cases} (--verbose mostra todos)`,
    repeatWith: "Para repetir",
    points: (earned, points) => `${decimal(earned)} de ${counted(points, "ponto")}`,
    cases: (passed, total) => `${passed}/${counted(total, "caso")}`,
    score: (score) => `pontuação ${decimal(score)}`,
    noAnswer: "não tem resposta, por isso fica sem avaliação",
    unjudged: (inputs) => `${counted(inputs, "entrada")} sem avaliação`,
    and: "e",
    atMost: (figures) => `no máximo ${figures}`,
    byTheClock: (ms) => `${ms} ms de tempo real`,
    building: "compilação",
    explaining: "à procura de um erro conhecido",
    notYours: (command) =>
      `isto avalia os nossos programas nos nossos problemas, e não o seu. Para avaliar o desta pasta: ${command}`,
    watching: "À espera de alterações. Ctrl-C termina.",
  },
});

/** The labels of `judge stress`. */
export const stressLabels = translated({
  en: {
    searching: (tried: number): string => `Searching: ${tried} tried`,
    shrinking: (tried: number): string => `Shrinking a failing input: ${tried} tried`,
    explaining: "Looking for a known mistake",
    noFailure: "No failure",
    inInputs: (runs: number, seed: number): string => `in ${counted(runs, "generated input")} (seed ${seed})`,
    inDistinct: (distinct: number, runs: number, seed: number): string =>
      `in ${counted(distinct, "distinct input")}, of ${runs} generated (seed ${seed})`,
    repeats:
      "the generator repeats itself. If it should vary more, seed it with its first argument, and not with the clock " +
      "or a constant: srand(atoi(argv[1])) in C or C++, random.seed(int(sys.argv[1])) in Python",
    outOfTime: "when --max-time ran out",
    fails: (run: number, seed: number): string => `Generated input ${run} fails (seed ${seed}).`,
    caseName: "generated",
    shrunk: "Here it is, shrunk as far as it goes:",
    partlyShrunk: "Here it is, shrunk until --max-time ran out:",
    savedAs: (path: string): string => `Saved as ${path}`,
  },
  pt: {
    searching: (tried) => `À procura de uma falha: ${counted(tried, "tentativa")}`,
    shrinking: (tried) => `Redução da entrada que falha: ${counted(tried, "tentativa")}`,
    explaining: "À procura de um erro conhecido",
    noFailure: "Nenhuma falha",
    inInputs: (runs, seed) => `em ${counted(runs, "entrada gerada", "entradas geradas")} (semente ${seed})`,
    inDistinct: (distinct, runs, seed) =>
      `em ${counted(distinct, "entrada distinta", "entradas distintas")}, de ${runs} geradas (semente ${seed})`,
    repeats:
      "o gerador repete as entradas. Para que varie mais, use como semente o seu primeiro argumento, e não o relógio " +
      "nem uma constante: srand(atoi(argv[1])) em C ou C++, random.seed(int(sys.argv[1])) em Python",
    outOfTime: "até acabar o tempo de --max-time",
    fails: (run, seed) => `O programa falha na ${run}.ª entrada gerada (semente ${seed}).`,
    caseName: "caso gerado",
    shrunk: "Aqui está ela, reduzida ao mínimo:",
    partlyShrunk: "Aqui está ela, reduzida até acabar o tempo de --max-time:",
    savedAs: (path) => `Gravada como ${path}`,
  },
});

/** The labels of `judge grade`, and of the total of an assignment in `judge test`. */
export const gradingLabels = translated({
  en: {
    progress: (done: number, total: number): string => `Grading: ${done}/${total} students`,
    timeLeft: (time: string): string => `about ${time} left`,
    graded: (graded: number, students: number, cases: number): string =>
      `${graded} of ${counted(students, "student")} graded on ${counted(cases, "case")}`,
    ofExercises: (exercises: number): string => `of ${counted(exercises, "exercise")}`,
    strays: "Files that were not judged as any exercise",
    withStrays: "Sent files that were not judged",
    penalised: "Penalised for lateness",
    lateUnpenalised: "Late, with no penalty",
    overridden: "Grade given or adjusted",
    flag: (name: string): string => `Flagged ${name}`,
    forExample: (cause: string): string => `such as: ${cause}`,
    unlisted: (items: number): string => `… and ${items} more; index.html lists them all`,
    total: "Total",
    byHand: "by hand",
    judgedNow: (programs: number): string => `${counted(programs, "program")} judged now`,
    ungraded: {
      "judge-error": "Not graded, because of a judge error",
      "needs-review": "Needs review: decide in judge review, or in overrides.csv",
      "no-submission": "Sent nothing",
    },
    zeros: "Scored 0: see that the cause deserves it",
    flags: "Flags, which change no score",
    unmatched: "Not found in the gradebook",
    moves: "Scores that moved",
    absent: "absent",
    noScore: "no score",
    noMove: "No score moved.",
    wrote: (paths: string): string => `Wrote ${paths}`,
  },
  pt: {
    progress: (done, total) => `Avaliação: ${done}/${counted(total, "estudante")}`,
    timeLeft: (time) => `faltam cerca de ${time}`,
    graded: (graded, students, cases) =>
      `${graded} de ${counted(students, "estudante")} com nota, em ${counted(cases, "caso")}`,
    ofExercises: (exercises) => `de ${counted(exercises, "exercício")}`,
    strays: "Arquivos que não foram avaliados em nenhum exercício",
    withStrays: "Com arquivos não avaliados",
    penalised: "Com desconto por atraso",
    lateUnpenalised: "Com atraso, sem desconto",
    overridden: "Com nota atribuída ou ajustada",
    flag: (name) => `Alerta: ${name}`,
    forExample: (cause) => `por exemplo: ${cause}`,
    unlisted: (items) => `… e mais ${items}; index.html tem a lista completa`,
    total: "Total",
    byHand: "organização manual",
    judgedNow: (programs) => `${counted(programs, "programa avaliado", "programas avaliados")} agora`,
    ungraded: {
      "judge-error": "Sem nota, por erro do avaliador",
      "needs-review": "Para rever: decida no judge review, ou em overrides.csv",
      "no-submission": "Sem entrega",
    },
    zeros: "Pontuação 0: confirme que a causa justifica o zero",
    flags: "Alertas, que não alteram a pontuação",
    unmatched: "Não constam da tabela de notas",
    moves: "Pontuações que mudaram",
    absent: "ausente",
    noScore: "sem pontuação",
    noMove: "Nenhuma pontuação mudou.",
    wrote: (paths) => `Resultados gravados em ${paths}`,
  },
});
