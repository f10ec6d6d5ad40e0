// What is said of function exercises: why a call failed, and the usual slips. A slip quotes nothing but `name`.
import { quotedOr } from "./fault.ts";
import { type ConstructValues, ifHas } from "./finding.ts";

export type CallSlip = keyof typeof SLIPS_EN;
export type TypeName = keyof typeof TYPES;

interface WrongValue {
  call: string;
  expected: string;
  returned: string;
}

interface Types {
  returned: TypeName;
  expected: TypeName;
}

/** The name is left out when it comes from a hidden case. */
interface Named {
  name?: string;
}

const TYPES = {
  boolean: { en: "a boolean", pt: "um booleano" },
  number: { en: "a number", pt: "um número" },
  string: { en: "a string", pt: "uma string" },
  list: { en: "a list", pt: "uma lista" },
  array: { en: "an array", pt: "um array" },
  tuple: { en: "a tuple", pt: "uma tupla" },
  set: { en: "a set", pt: "um conjunto" },
  dict: { en: "a dictionary", pt: "um dicionário" },
  object: { en: "an object", pt: "um objeto" },
  iterator: { en: "an iterator", pt: "um iterador" },
};

const SLIPS_EN = {
  "prints-instead": "The function prints the answer, but does not return it. Use return in place of printing.",
  "gives-nothing": ({ idiom }: { idiom: string }): string =>
    `The function returns ${idiom} where a value is expected. Check that every path ends in a return, and that what follows the return has a value.`,
  "no-return": (values: ConstructValues): string =>
    `After this line the function ends without reaching a return, so it returns None. Make every path end in a return${ifHas(values, "loop", ", also when the loop finds nothing or never runs")}.`,
  "right-but-type": ({ returned, expected }: Types): string =>
    `The function returns the right value, but as ${TYPES[returned].en}. Return it as ${TYPES[expected].en}.`,
  "right-but-inner-type":
    "The function returns the right items, but some are of the wrong type, such as a string for a number or a list for a tuple.",
  "returns-other-type": ({ returned, expected }: Types): string =>
    `The function returns ${TYPES[returned].en} where ${TYPES[expected].en} is expected. See what the statement says that it must return.`,
  "no-function": ({ name }: Named): string =>
    `A case uses ${quotedOr(name, "a function")}, which the program does not define. Define it, with exactly the name in the statement.`,
  "misnamed-function": ({ name }: Named): string =>
    `A case uses ${quotedOr(name, "a function")}, which the program does not define. If this is that function, give it exactly that name.`,
  "nested-function": ({ name }: Named): string =>
    `A case uses ${quotedOr(name, "a function")}, which is defined inside another block, where the case cannot reach it. Move it to the file's top level.`,
  "parameter-count":
    "The function does not have as many parameters as the case gives it arguments. Give it the parameters that the statement lists.",
  "input-on-load":
    'The program calls input() as soon as its file is loaded, and there is nothing to read. Remove the code that tries your functions out, or put it under if __name__ == "__main__":',
  "input-in-call":
    "The function calls input(), and there is nothing to read. Its data come in its parameters: use those instead.",
};

const en = {
  ...SLIPS_EN,
  "wrong-value": ({ call, expected, returned }: WrongValue): string =>
    `${call} should return ${expected || "nothing"}, but returned ${returned}`,
  "call-unfinished": "the program ended before the call returned",
  "invalid-case": ({ detail }: { detail: string }): string =>
    `the case's input is not code in this program's language: ${detail}`,
  "printing-case": 'the case prints its result, which counts only if "calls" is "printed"',
  "cannot-call": ({ language }: { language?: string }): string =>
    `this exercise calls functions, which works in Python, JavaScript and TypeScript, and not ${language ? `in ${language}` : "with a command"}`,
};

const pt: typeof en = {
  "prints-instead": "A função escreve a resposta, mas não a devolve. Use return em vez de escrever.",
  "gives-nothing": ({ idiom }) =>
    `A função devolve ${idiom} onde se espera um valor. Verifique se todos os caminhos acabam num return, e se o que vem depois do return tem um valor.`,
  "no-return": (values) =>
    `Depois desta linha a função acaba sem chegar a um return, e por isso devolve None. Faça todos os caminhos acabarem num return${ifHas(values, "loop", ", mesmo quando a repetição nada encontra ou nunca é executada")}.`,
  "right-but-type": ({ returned, expected }) =>
    `A função devolve o valor certo, mas como ${TYPES[returned].pt}. Devolva-o como ${TYPES[expected].pt}.`,
  "right-but-inner-type":
    "A função devolve os elementos certos, mas alguns têm o tipo errado, como uma string em vez de um número ou uma lista em vez de uma tupla.",
  "returns-other-type": ({ returned, expected }) =>
    `A função devolve ${TYPES[returned].pt} onde se espera ${TYPES[expected].pt}. Veja no enunciado o que ela deve devolver.`,
  "no-function": ({ name }) =>
    `Um caso usa ${quotedOr(name, "uma função")}, que o programa não define. Defina essa função, exatamente com o nome do enunciado.`,
  "misnamed-function": ({ name }) =>
    `Um caso usa ${quotedOr(name, "uma função")}, que o programa não define. Se é esta a função, dê-lhe exatamente esse nome.`,
  "nested-function": ({ name }) =>
    `Um caso usa ${quotedOr(name, "uma função")}, cuja definição está dentro de outro bloco, onde o caso não a alcança. Passe-a para o nível principal do arquivo.`,
  "parameter-count":
    "O número de parâmetros da função não é o número de argumentos que o caso lhe passa. Use os parâmetros que o enunciado indica.",
  "input-on-load":
    'O programa chama input() assim que o arquivo é carregado, e não há nada para ler. Retire o código que experimenta as funções, ou ponha-o dentro de if __name__ == "__main__":',
  "input-in-call":
    "A função chama input(), e não há nada para ler. Os dados chegam nos parâmetros: use-os em vez disso.",
  "wrong-value": ({ call, expected, returned }) =>
    `${call} ${expected ? `devia devolver ${expected}` : "não devia devolver nada"}, mas devolveu ${returned}`,
  "call-unfinished": "o programa terminou antes de a chamada devolver um valor",
  "invalid-case": ({ detail }) => `a entrada do caso não é código na linguagem deste programa: ${detail}`,
  "printing-case": 'o caso escreve o seu resultado, o que só conta se "calls" for "printed"',
  "cannot-call": ({ language }) =>
    `este exercício chama funções, o que funciona em Python, JavaScript e TypeScript, e não ${language ? `em ${language}` : "com um comando"}`,
};

export const CALL_MESSAGES = { en, pt };

export function isCallSlip(code: string | undefined): boolean {
  return code !== undefined && Object.hasOwn(SLIPS_EN, code);
}
