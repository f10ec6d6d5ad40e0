// The faults that we can find in a student's program, each with what to check.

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
  // What goes wrong in a run.
  "crash-line": "The program crashed on this line. Check the values that it uses.",
  "out-of-range": ({ index, size, ...values }: FaultValues): string =>
    `The program uses ${index ? `position ${index}` : "a position"} of an array, list or string${size ? ` of size ${size}` : ""}, and there is no such position. Positions go from 0 to the size minus 1: check the index${ifHas(values, "loop", ", and the limits of the loop")}.`,
  "out-of-bounds": (values: FaultValues): string =>
    `The program reads or writes outside an array. Check the ${ifHas(values, "index", "index and the ")}array's size.${ifHas(values, "c-string", " A string needs room for its final '\\0', and must have one.")}`,
  "bad-pointer": (values: FaultValues): string =>
    `The program uses a pointer that points to nothing valid. Check that it was given an address, and is not NULL.${ifHas(values, "index", " Check the index too.")}${ifHas(values, "scanf", " In scanf, a number's variable needs an &.")}`,
  "freed-memory":
    "The program uses memory that is no longer its own: it was freed, or belonged to a block that has ended.",
  "no-object": ({ idiom }: FaultValues): string =>
    `The program uses a value that is not there${inBrackets(idiom)}. Check where it comes from: a variable never set, a function that returns nothing, or input that has ended.`,
  "division-by-zero": "The program divides by zero. Check the divisor before a division or a remainder.",
  overflow: ({ idiom }: FaultValues): string =>
    `A number grows too large for its type. Check how it gets so large${idiom ? `, and only if it should, use a wider type (${idiom})` : ""}.`,
  recursion: "The program runs out of stack. Check that every recursion reaches its base case.",
  "not-a-number": ({ detail, idiom }: FaultValues): string =>
    `The program takes for a number a text that is not a number of that kind${inBrackets(detail)}. Check what the line holds: several values on one line must be split first${inBrackets(idiom)}.`,
  "value-count":
    "The number of values is not that of the variables that receive them. Check how many values each line of the input has.",
  "missing-key": ({ name }: FaultValues): string =>
    `The program asks a dictionary for a key that it does not have${inBrackets(name)}. Check that the key is there first.`,
  "unset-name": ({ name }: FaultValues): string =>
    `The program uses ${quotedOr(name, "a name")} before giving it a value. Check its spelling, and that it is set on every path to this line.`,
  "wrong-type": ({ detail }: FaultValues): string =>
    `A value is not of the type that this line needs. Check the type of each value that the line uses.${toolText(detail)}`,
  "no-member": ({ name }: FaultValues): string =>
    `The program asks for ${quotedOr(name, "a method or a field")}, which this value does not have. Check the spelling, and the value's type.`,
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

  // What a compiler sees in the source.
  "compile-error": ({ detail }: FaultValues): string =>
    `The first error is here. Mend it first: others may follow from it.${toolText(detail)}`,
  "unknown-name": ({ name }: FaultValues): string =>
    `The name "${name}" is not known here. Check its spelling, and that it is declared or imported before this line.`,
  "unknown-function": ({ name }: FaultValues): string =>
    `The function "${name}" is not declared. Check its spelling. If it is your own, define it; if it is the library's, it needs its #include, and the course's version of C may not have it.`,
  "missing-symbol": ({ name }: FaultValues): string =>
    `The compiler expected "${name}". Check this line, and the end of the one before.`,
  unbalanced:
    "Brackets, braces or quotation marks do not pair up. The one without a partner may be well above this line.",
  indentation:
    "The indentation is wrong. The lines of a block must start in the same column, further in than its heading, with no mix of tabs and spaces.",
  "stray-character":
    "This line has a character that code cannot have, such as a curly quotation mark copied from a document, or a \\ outside quotes.",
  "declared-twice": ({ name }: FaultValues): string =>
    `"${name}" is declared twice. Remove one declaration, or use another name.`,
  "argument-count": "A function is called with the wrong number of arguments. Compare the call with its definition.",
  "late-declaration": (values: FaultValues): string =>
    `The course's version of C wants declarations at the start of a block. ${ifHas(values, "assignment", "Declare the variable above the first statement, and leave only its assignment here.", "Move this one above the first statement.")}`,
  "loop-declaration":
    "The course's version of C allows no declaration inside for (…). Declare the variable at the start of the block.",
  "line-comment": "The course's version of C has no // comments. Write /* … */.",
  "variable-length":
    "The course's rules want an array's size to be a constant. Give it one with #define, large enough for any input.",
  unused: ({ name }: FaultValues): string =>
    `The value of "${name}" is never used, which counts as an error here. Use it, or remove "${name}" wherever it appears.`,
  "forbidden-warning": ({ detail }: FaultValues): string =>
    `The course's flags turn a warning on this line into an error.${toolText(detail)}`,
  "wrong-format":
    "The format does not match the values given to it. Check that each % has a value, and is the one for that value's type.",
  "missing-return": "A function that should return a value has no return on some path. Make every path end in one.",
  "assignment-as-condition":
    "An assignment stands where a condition is expected. To compare, write ==. To assign and then compare, put the assignment in parentheses.",
  unguarded:
    "An if, else, for or while controls only the one statement after it, and this one seems meant for more. Check for a stray ; after it, and for missing braces. If there is neither, mend the indentation.",
  "no-effect":
    "A statement on this line works out a value and does nothing with it. Store the value with =, or remove the statement.",
  "text-comparison": ({ idiom }: FaultValues): string =>
    `This compares the addresses of two strings, not their text. Compare the text${inBrackets(idiom)}, and write a single character as 'a'.`,
};

const pt: typeof en = {
  "crash-line": "O programa falhou nesta linha. Verifique os valores que ela usa.",
  "out-of-range": ({ index, size, ...values }) =>
    `O programa usa ${index ? `a posição ${index}` : "uma posição"} de um vetor, lista ou string${size ? ` de tamanho ${size}` : ""}, e essa posição não existe. As posições vão de 0 até o tamanho menos 1: verifique o índice${ifHas(values, "loop", " e os limites da repetição")}.`,
  "out-of-bounds": (values) =>
    `O programa lê ou escreve fora de um vetor. Verifique ${ifHas(values, "index", "o índice e ")}o tamanho do vetor.${ifHas(values, "c-string", " Uma string deve terminar em '\\0' e ter espaço para ele.")}`,
  "bad-pointer": (values) =>
    `O programa usa um ponteiro que não aponta para nada válido. Veja se ele recebeu um endereço e se não é NULL.${ifHas(values, "index", " Verifique também o índice.")}${ifHas(values, "scanf", " No scanf, a variável de um número precisa de &.")}`,
  "freed-memory":
    "O programa usa memória que já não é sua: foi devolvida com free ou delete, ou pertencia a um bloco que já terminou.",
  "no-object": ({ idiom }) =>
    `O programa usa um valor que não existe${inBrackets(idiom)}. Veja de onde ele vem: uma variável sem valor, uma função que não devolve nada ou uma entrada que já acabou.`,
  "division-by-zero": "O programa divide por zero. Verifique o divisor antes de uma divisão ou de um resto.",
  overflow: ({ idiom }) =>
    `Um número fica maior do que o seu tipo permite. Veja como ele cresce tanto${idiom ? ` e, só se deve crescer assim, use um tipo maior (${idiom})` : ""}.`,
  recursion: "O programa esgota a pilha. Verifique se toda a recursão chega ao caso base.",
  "not-a-number": ({ detail, idiom }) =>
    `O programa trata como número um texto que não é um número desse tipo${inBrackets(detail)}. Veja o que a linha contém: se tiver vários valores, separe-os primeiro${inBrackets(idiom)}.`,
  "value-count":
    "O número de valores não é igual ao de variáveis que os recebem. Veja quantos valores tem cada linha da entrada.",
  "missing-key": ({ name }) =>
    `O programa pede a um dicionário uma chave que ele não tem${inBrackets(name)}. Verifique primeiro se a chave existe.`,
  "unset-name": ({ name }) =>
    `O programa usa ${quotedOr(name, "um nome")} antes de lhe dar um valor. Veja se está bem escrito e se recebe um valor em todos os caminhos até esta linha.`,
  "wrong-type": ({ detail }) =>
    `Um valor não é do tipo que esta linha exige. Verifique o tipo de cada valor que a linha usa.${toolText(detail)}`,
  "no-member": ({ name }) =>
    `O programa pede ${quotedOr(name, "um método ou um campo")}, que este valor não tem. Verifique o nome e o tipo do valor.`,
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

  "compile-error": ({ detail }) =>
    `O primeiro erro está aqui. Comece por ele: os outros podem ser consequência deste.${toolText(detail)}`,
  "unknown-name": ({ name }) =>
    `O nome "${name}" não é conhecido aqui. Veja se está bem escrito e se é declarado ou importado antes desta linha.`,
  "unknown-function": ({ name }) =>
    `A função "${name}" não é declarada. Verifique o nome. Se é sua, defina-a; se é da biblioteca, precisa do seu #include, e pode não existir na versão de C da disciplina.`,
  "missing-symbol": ({ name }) => `O compilador esperava "${name}". Verifique esta linha e o fim da anterior.`,
  unbalanced: "Há um ( ), [ ], { } ou par de aspas incompleto. O símbolo sem par pode estar bem acima desta linha.",
  indentation:
    "A indentação está errada. As linhas de um bloco devem começar na mesma coluna, mais à direita do que o cabeçalho, sem misturar tabulações e espaços.",
  "stray-character":
    "Esta linha tem um símbolo que o código não pode ter, como aspas curvas copiadas de um documento ou uma \\ fora de aspas.",
  "declared-twice": ({ name }) => `"${name}" tem duas declarações. Retire uma delas ou use outro nome.`,
  "argument-count": "Uma função é chamada com o número errado de argumentos. Compare a chamada com a definição.",
  "late-declaration": (values) =>
    `A versão de C da disciplina exige as declarações no início do bloco. ${ifHas(values, "assignment", "Declare a variável antes da primeira instrução e deixe aqui só a atribuição.", "Passe esta para antes da primeira instrução.")}`,
  "loop-declaration":
    "A versão de C da disciplina não permite declarações dentro de for (…). Declare a variável no início do bloco.",
  "line-comment": "A versão de C da disciplina não tem comentários com //. Escreva /* … */.",
  "variable-length":
    "As regras da disciplina exigem que o tamanho de um vetor seja uma constante. Defina uma com #define, que chegue para qualquer entrada.",
  unused: ({ name }) =>
    `O programa nunca usa o valor de "${name}", e aqui isso conta como erro. Use-o, ou retire "${name}" de todos os lugares onde aparece.`,
  "forbidden-warning": ({ detail }) =>
    `As opções de compilação da disciplina tornam um aviso nesta linha um erro.${toolText(detail)}`,
  "wrong-format":
    "O formato não corresponde aos valores que recebe. Verifique se cada % tem um valor e se é o indicado para o tipo desse valor.",
  "missing-return":
    "Uma função que devia devolver um valor não tem return em algum caminho. Faça com que todos os caminhos terminem num return.",
  "assignment-as-condition":
    "Há uma atribuição no lugar de uma condição. Para comparar, escreva ==. Para atribuir e depois comparar, ponha a atribuição entre parênteses.",
  unguarded:
    "Um if, else, for ou while só controla a instrução seguinte, e este parece feito para mais. Veja se há um ; a mais depois dele, ou se falta um par { }. Se não for nada disso, corrija a indentação.",
  "no-effect":
    "Uma instrução desta linha calcula um valor e não faz nada com ele. Guarde o valor com =, ou retire a instrução.",
  "text-comparison": ({ idiom }) =>
    `Isto compara os endereços de duas strings, e não o seu texto. Compare o texto${inBrackets(idiom)} e escreva um char como 'a'.`,
};

export const FAULT_MESSAGES = { en, pt };

function endlessAdvice(values: FaultValues): string {
  return inLocale({
    en: `Check that ${ifHas(values, "loop", "the loop around it", "the work that it does")} can end, and does not take too long.`,
    pt: `Verifique se ${ifHas(values, "loop", "a repetição que a contém", "o trabalho que ela faz")} pode terminar e se não demora muito.`,
  });
}

/** What a compiler or a runtime said. It is in English, so it has a label and comes after our own words. */
function toolText(text: string | undefined): string {
  return text ? ` ${inLocale({ en: "Original message", pt: "Mensagem original, em inglês" })}: ${text}` : "";
}

export function quotedOr(name: string | undefined, otherwise: string): string {
  return name ? `"${name}"` : otherwise;
}

export function inBrackets(text: string | undefined): string {
  return text ? ` (${text})` : "";
}
