// What every fault's message may quote, and the faults of a run that crashes or never ends.

import { type ConstructValues, ifHas } from "./finding.ts";
import { inLocale } from "./locale.ts";
import type { NativeFault } from "./native-fault.ts";
import type { SyntaxFault } from "./syntax-fault.ts";
import type { ValueFault } from "./value-fault.ts";

export type Fault = keyof typeof en | NativeFault | SyntaxFault | ValueFault;

/** Every field but `idiom` quotes the program or its compiler, so a hidden case gives only `idiom`. */
export interface FaultValues extends ConstructValues {
  name?: string;
  index?: string;
  size?: string;
  detail?: string;
  /** Our own piece of code, in the student's language. */
  idiom?: string;
  /** The reader has the problem's own files, as whoever runs `judge test` does. */
  canEditProblem?: boolean;
}

const en = {
  "crash-line": "The program crashed on this line. Check the values that it uses.",
  "out-of-range": ({ index, size, ...values }: FaultValues): string =>
    `The program uses ${index ? `position ${index}` : "a position"} of an array, list or string${size ? ` of size ${size}` : ""}, and there is no such position. Positions go from 0 to the size minus 1: check the index${ifHas(values, "loop", ", and the limits of the loop")}.`,
  "no-object": ({ idiom }: FaultValues): string =>
    `The program uses a value that is not there${inBrackets(idiom)}. Check where it comes from: a variable never set, a function that returns nothing, or input that has ended.`,
  "division-by-zero": "The program divides by zero. Check the divisor before a division or a remainder.",
  overflow: ({ idiom }: FaultValues): string =>
    `A number grows too large for its type. Check how it gets so large${idiom ? `, and only if it should, use a wider type (${idiom})` : ""}.`,
  recursion: "The program runs out of stack. Check that every recursion reaches its base case.",
  "deep-recursion":
    "Calls are nested too deeply. Check that the recursion has a base case, and that every call comes nearer to it. If it must go this deep, raise the limit with sys.setrecursionlimit.",
  "unset-name": ({ name }: FaultValues): string =>
    `The program uses ${quotedOr(name, "a name")} before giving it a value. Check its spelling, and that it is set on every path to this line.`,
  "browser-only": ({ name }: FaultValues): string =>
    `${quotedOr(name, "A name on this line")} exists only in a browser, and the program runs in Node. Remove it.`,
  "file-not-found": ({ name, canEditProblem }: FaultValues): string =>
    `The program tries to open ${name ? `the file "${name}"` : "a file"}, which is not there. Read from standard input instead. If the exercise comes with the file, ${canEditProblem ? 'the "files" setting of problem.json must list it' : "check its name, and tell your teacher if that is right"}.`,
  uninitialised: ({ name, ...values }: FaultValues): string =>
    name
      ? `The variable "${name}" is used before it is given a value. Give it one first, on every path to this line.`
      : `What the program does depends on memory that was never given a value. Look for a variable${ifHas(values, "index", " or an array element")} that is read before it is set${ifHas(values, "c-string", ", or a string without its final '\\0'")}.`,
  "stuck-loop": ({ name }: FaultValues): string =>
    `This loop never ends, because nothing in it changes what its condition tests (${name}). Update that inside the loop.`,
  endless: (values: FaultValues): string =>
    `The program was on this line when it was stopped. ${endlessAdvice(values)}`,
  "endless-after-input": (values: FaultValues): string =>
    `The program was on this line when it was stopped, and its input had already ended. ${ifHas(values, "reading-loop", "The loop around it waits for something that never comes. Compare its condition with the input's format, or stop it at the end of the input too.", endlessAdvice(values))}`,
  "endless-before-input": (values: FaultValues): string =>
    `The program was on this line when it was stopped, with part of its input still unread. ${endlessAdvice(values)}`,
};

const pt: typeof en = {
  "crash-line": "O programa falhou nesta linha. Verifique os valores que ela usa.",
  "out-of-range": ({ index, size, ...values }) =>
    `O programa usa ${index ? `a posição ${index}` : "uma posição"} de um vetor, lista ou string${size ? ` de tamanho ${size}` : ""}, e essa posição não existe. As posições vão de 0 até o tamanho menos 1: verifique o índice${ifHas(values, "loop", " e os limites da repetição")}.`,
  "no-object": ({ idiom }) =>
    `O programa usa um valor que não existe${inBrackets(idiom)}. Veja de onde ele vem: uma variável sem valor, uma função que não devolve nada ou uma entrada que já acabou.`,
  "division-by-zero": "O programa divide por zero. Verifique o divisor antes de uma divisão ou de um resto.",
  overflow: ({ idiom }) =>
    `Um número fica maior do que o seu tipo permite. Veja como ele cresce tanto${idiom ? ` e, só se deve crescer assim, use um tipo maior (${idiom})` : ""}.`,
  recursion: "O programa esgota a pilha. Verifique se toda a recursão chega ao caso base.",
  "deep-recursion":
    "Há um excesso de chamadas, umas dentro das outras. Verifique se a recursão tem um caso base e se cada chamada fica mais perto dele. Se ela precisa de tantas chamadas, aumente o limite com sys.setrecursionlimit.",
  "unset-name": ({ name }) =>
    `O programa usa ${quotedOr(name, "um nome")} antes de lhe dar um valor. Veja se está bem escrito e se recebe um valor em todos os caminhos até esta linha.`,
  "browser-only": ({ name }) =>
    `${quotedOr(name, "Um nome desta linha")} só existe no navegador, e o programa é executado no Node. Retire-o.`,
  "file-not-found": ({ name, canEditProblem }) =>
    `O programa tenta abrir ${name ? `o arquivo "${name}"` : "um arquivo"}, que não existe. Leia da entrada padrão. Se o arquivo faz parte do exercício, ${canEditProblem ? 'deve constar da opção "files" do problem.json' : "verifique o nome e, se estiver certo, avise quem dá a disciplina"}.`,
  uninitialised: ({ name, ...values }) =>
    name
      ? `A variável "${name}" é usada antes de receber um valor. Dê-lhe um valor primeiro, em todos os caminhos até esta linha.`
      : `O que o programa faz depende de memória que nunca recebeu um valor. Procure uma variável${ifHas(values, "index", " ou uma posição de vetor")} lida antes de ser escrita${ifHas(values, "c-string", ", ou uma string sem o '\\0' final")}.`,
  "stuck-loop": ({ name }) =>
    `Esta repetição nunca termina, porque nada nela altera o que a condição testa (${name}). Atualize isso dentro da repetição.`,
  endless: (values) => `O programa estava nesta linha quando foi interrompido. ${endlessAdvice(values)}`,
  "endless-after-input": (values) =>
    `O programa estava nesta linha quando foi interrompido, e a entrada já tinha acabado. ${ifHas(values, "reading-loop", "A repetição que a contém espera por algo que nunca chega. Compare a condição com o formato da entrada, ou termine-a também no fim da entrada.", endlessAdvice(values))}`,
  "endless-before-input": (values) =>
    `O programa estava nesta linha quando foi interrompido, sem ter lido a entrada toda. ${endlessAdvice(values)}`,
};

export const FAULT_MESSAGES = { en, pt };

function endlessAdvice(values: FaultValues): string {
  return inLocale({
    en: `Check that ${ifHas(values, "loop", "the loop around it", "the work that it does")} can end, and does not take too long.`,
    pt: `Verifique se ${ifHas(values, "loop", "a repetição que a contém", "o trabalho que ela faz")} pode terminar e se não demora muito.`,
  });
}

/** Quotes a compiler or a runtime. The quotation is in English, so it has a label and comes after our own words. */
export function toolText(text: string | undefined): string {
  return text ? ` ${inLocale({ en: "Original message", pt: "Mensagem original, em inglês" })}: ${text}` : "";
}

export function quotedOr(name: string | undefined, otherwise: string): string {
  return name ? `"${name}"` : otherwise;
}

export function inBrackets(text: string | undefined): string {
  return text ? ` (${text})` : "";
}
