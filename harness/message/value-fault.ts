// Faults in what a program does with its values: their types, its lists and loops, and its reading.
import { type FaultValues, inBrackets, quotedOr, toolText } from "./fault.ts";
import { ifHas } from "./finding.ts";

export type ValueFault = keyof typeof en;

/** The value of "flags" for Java with which a teacher gives every program a locale that has the decimal comma. */
const COMMA_FLAGS = '"flags": "-Duser.language=pt -Duser.country=BR"';

const en = {
  "number-as-text": ({ idiom }: FaultValues): string =>
    `This line needs text, and gets a value of another type. Convert the value to text first, with ${idiom}.`,
  "text-as-number": ({ idiom }: FaultValues): string =>
    `This line needs a number, and gets text, even if the text is all digits. Convert it first, with ${idiom ?? "int() or float()"}.`,
  "text-and-number":
    "This line puts + between text and a number. To add them, convert the text with int() or float(). To join them, convert the number with str().",
  "joined-numbers":
    'input() gives text, so this + joins and does not add: "3" + "4" is "34". Convert each value with int() or float().',
  "needs-integer":
    "This line needs an integer, and gets a float, such as / always gives. Divide with //, or convert the number with int().",
  "lossy-conversion": ({ name, detail }: FaultValues): string =>
    `A value of type ${detail} may not fit in the ${name} that is to hold it. Use ${detail} for both, or convert the value with (${name}) and lose what does not fit.`,
  "none-value":
    "This line uses None as if it were a value. Find where it comes from: a function gives None when it ends without a return.",
  "after-print": "print's parenthesis closes too soon, so the rest of this line works on None. Move it to the end.",
  "prints-none": ({ name }: FaultValues): string =>
    `"${name}" returns no value, so this print writes None. Call "${name}" without print, or make it return what is to be printed.`,
  "format-first":
    "The % fills in the text before the arithmetic after it is done. Put that arithmetic in parentheses, as in % (a / b).",
  "none-result": ({ name }: FaultValues): string =>
    `${quotedOr(name, "The method on this line")} changes the list itself and gives None, which the program then uses. Call it on a line of its own, and go on using the list.`,
  "ignored-result": ({ name }: FaultValues): string =>
    `"${name}" changes nothing: it gives a new value, which this line throws away. Store that value with =.`,
  "uncalled-function":
    "A function is used as if it were a value. To call it, write parentheses after its name, as in f() or f(x), here or where this value was stored.",
  "not-a-function":
    "Parentheses follow a value that is not a function. To take an element, write [ ]. To multiply, write *.",
  "type-as-value":
    "This line uses the name of a type, such as list, where a value is needed. Write the name of the variable that holds the value.",
  unchangeable: ({ idiom }: FaultValues): string =>
    `A string or a tuple cannot be changed. Build a new one, or make a list of it first, with ${idiom}.`,
  "wrong-type": ({ detail }: FaultValues): string =>
    `A value is not of the type that this line needs. Check the type of each value that the line uses.${toolText(detail)}`,
  "no-member": ({ name }: FaultValues): string =>
    `The program asks for ${quotedOr(name, "a method or a field")}, which this value does not have. Check the spelling, and the value's type.`,
  "argument-count": "A function is called with the wrong number of arguments. Compare the call with its definition.",
  "wrong-format":
    "The format does not match the values given to it. Check that each % has a value, and is the one for that value's type.",
  "argument-types": ({ name }: FaultValues): string =>
    `The values given to ${quotedOr(name, "this method")} do not fit its parameters. Compare their number, order and types with its definition.`,
  "text-identity": ({ idiom }: FaultValues): string =>
    `== and != ask whether two strings are the same object, and not whether they have the same text. Write ${idiom}.`,
  "constant-alternative":
    'What follows this "or" is a value and not a comparison, so the condition is always true. Compare on both sides, as in x == 1 or x == 2.',
  "outside-domain":
    "A mathematical function gets a number for which it has no result, such as the square root of a negative. Test the number first.",

  "empty-sequence":
    "This line needs an element of a list, tuple or string that is empty. Deal with the empty case before this line.",
  "next-element":
    "This line takes the element after the current one, and the last element has none after it. Stop one position earlier.",
  "fill-by-index":
    "The list starts empty, and assigning to a position does not make it grow. Add each element with append.",
  "missing-key": ({ name }: FaultValues): string =>
    `The program asks a dictionary for a key that it does not have${inBrackets(name)}. Check that the key is there first.`,
  "value-count": (values: FaultValues): string =>
    `The number of values is not that of the variables that receive them. Check how many values ${ifHas(values, "input", "each line of the input has", "there are at this point")}.`,
  "not-in-list": "This line looks for a value that is not in the list. Test for it first, with in.",
  "not-a-sequence":
    "This line needs a list or another sequence, and gets a single value. Check what each variable holds at this point.",
  "loop-over-number": "A for cannot go through a number. To count up to it, write range(n).",
  "range-of-sequence":
    "range takes a number, and gets a list or a tuple. For the positions, write range(len(items)). For the elements, leave range out.",
  "add-element": ({ idiom }: FaultValues): string =>
    `+ and += join a list only to a list, and a tuple to a tuple. To add one element, write it as ${idiom}.`,
  "not-a-list": "map and filter do not give a list. Make one of the result, as in list(map(int, values)).",
  "loop-never-ran": ({ name }: FaultValues): string =>
    `${quotedOr(name, "A variable of this line")} gets its value only in a loop above, which gave it none, as when there is nothing to go through. Deal with that case, or give it a value before the loop.`,
  "loop-runs-once":
    "Every path through this loop returns, so it never gets past its first element. Move the return for when nothing is found to after the loop.",
  "changed-in-loop":
    "The program changes the size of a collection while a loop goes through it, so the loop loses its place. Build a new collection instead.",

  "not-a-number": ({ detail, idiom }: FaultValues): string =>
    `The program takes for a number a text that is not a number of that kind${inBrackets(detail)}. Check what the line holds: several values on one line must be split first${inBrackets(idiom)}.`,
  "decimal-as-integer": ({ detail, idiom }: FaultValues): string =>
    `The program reads an integer where there is a number with decimals${inBrackets(detail)}. Read it with ${idiom}.`,
  "decimal-comma": ({ detail, idiom }: FaultValues): string =>
    `The number has a decimal comma${inBrackets(detail)}, and this conversion takes only a point. Change the text first, with ${idiom}.`,
  "comma-locale": `The input has decimal commas, and Java reads and prints a point here, whatever your computer does. Before making the Scanner, call java.util.Locale.setDefault(java.util.Locale.forLanguageTag("pt-BR")). The teacher can do that for everybody in problem.json, with "languages": { "java": { ${COMMA_FLAGS} } }.`,
  "unsplit-line": "input() gives the whole line as one text. To get each of its values, write input().split().",
  "unexpected-input": ({ detail }: FaultValues): string =>
    `The program expects a number, and what it has here${inBrackets(detail)} is not one of that type. Compare what it reads, and in what order, with the input.`,
  "two-scanners":
    "The program makes more than one Scanner of System.in. The first one takes in the input ahead of time, so the next finds nothing. Make a single Scanner, and use it everywhere.",
  "closed-scanner": "The program reads from a Scanner that it has closed. Close it only after the last read.",
  "leftover-line": ({ name }: FaultValues): string =>
    `${name} leaves the end of its line unread, so this nextLine gives that empty rest and not the next line. Call nextLine once more before it.`,
};

const pt: typeof en = {
  "number-as-text": ({ idiom }) =>
    `Esta linha precisa de texto, mas recebe um valor de outro tipo. Converta primeiro o valor em texto, com ${idiom}.`,
  "text-as-number": ({ idiom }) =>
    `Esta linha precisa de um número, mas recebe texto, mesmo que só tenha algarismos. Converta-o primeiro, com ${idiom ?? "int() ou float()"}.`,
  "text-and-number":
    "Esta linha põe um + entre um texto e um número. Para somar, converta o texto com int() ou float(). Para juntar, converta o número com str().",
  "joined-numbers":
    'input() devolve texto, por isso este + junta em vez de somar: "3" + "4" dá "34". Converta cada valor com int() ou float().',
  "needs-integer":
    "Esta linha precisa de um inteiro, mas recebe um float, como o que / dá sempre. Divida com //, ou converta o número com int().",
  "lossy-conversion": ({ name, detail }) =>
    `Um valor do tipo ${detail} pode não caber no ${name} que o recebe. Use ${detail} para os dois, ou converta o valor com (${name}), perdendo o que não couber.`,
  "none-value":
    "Esta linha usa None como se fosse um valor. Veja de onde ele vem: uma função devolve None quando termina sem return.",
  "after-print": "O parêntese do print fecha cedo demais, e o resto desta linha trabalha com None. Passe-o para o fim.",
  "prints-none": ({ name }) =>
    `"${name}" não devolve nenhum valor, por isso este print escreve None. Chame "${name}" sem print, ou faça-a devolver o que deve ser escrito.`,
  "format-first":
    "O % preenche o texto antes de ser feita a conta que vem depois. Ponha essa conta entre parênteses, como em % (a / b).",
  "none-result": ({ name }) =>
    `${quotedOr(name, "O método desta linha")} altera a própria lista e devolve None, que o programa depois usa. Chame-o numa linha só para isso, e continue com a mesma lista.`,
  "ignored-result": ({ name }) =>
    `"${name}" não altera nada: devolve um valor novo, que esta linha descarta. Guarde esse valor com =.`,
  "uncalled-function":
    "Uma função é usada como se fosse um valor. Para chamar a função, escreva ( ) depois do nome, como em f() ou f(x), aqui ou onde este valor foi guardado.",
  "not-a-function":
    "Há parênteses depois de um valor que não é uma função. Para obter um elemento, escreva [ ]. Para multiplicar, escreva *.",
  "type-as-value":
    "Esta linha usa o nome de um tipo, como list, onde é preciso um valor. Escreva o nome da variável que guarda o valor.",
  unchangeable: ({ idiom }) =>
    `Não é possível alterar uma string nem um valor do tipo tuple. Construa um valor novo, ou crie primeiro uma lista, com ${idiom}.`,
  "wrong-type": ({ detail }) =>
    `Um valor não é do tipo que esta linha exige. Verifique o tipo de cada valor que a linha usa.${toolText(detail)}`,
  "no-member": ({ name }) =>
    `O programa pede ${quotedOr(name, "um método ou um campo")}, que este valor não tem. Verifique o nome e o tipo do valor.`,
  "argument-count": "Uma função é chamada com o número errado de argumentos. Compare a chamada com a definição.",
  "wrong-format":
    "O formato não corresponde aos valores que recebe. Verifique se cada % tem um valor e se é o indicado para o tipo desse valor.",
  "argument-types": ({ name }) =>
    `Os valores passados a ${quotedOr(name, "este método")} não correspondem aos parâmetros. Compare o número, a ordem e os tipos com a definição.`,
  "text-identity": ({ idiom }) =>
    `== e != verificam se duas strings são o mesmo objeto, e não se têm o mesmo texto. Escreva ${idiom}.`,
  "constant-alternative":
    'Depois deste "or" vem um valor e não uma comparação, por isso a condição é sempre verdadeira. Compare dos dois lados, como em x == 1 or x == 2.',
  "outside-domain":
    "Uma função matemática recebe um número para o qual não tem resultado, como a raiz quadrada de um negativo. Teste primeiro o número.",

  "empty-sequence":
    "Esta linha precisa de um elemento de uma sequência (lista, tuple ou string) que está vazia. Trate o caso vazio antes desta linha.",
  "next-element":
    "Esta linha usa o elemento seguinte ao atual, e depois do último não há nenhum. Pare uma posição antes.",
  "fill-by-index":
    "A lista começa vazia, e atribuir a uma posição não a faz crescer. Acrescente cada elemento com append.",
  "missing-key": ({ name }) =>
    `O programa pede a um dicionário uma chave que ele não tem${inBrackets(name)}. Verifique primeiro se a chave existe.`,
  "value-count": (values) =>
    `O número de valores não é igual ao de variáveis que os recebem. Veja quantos valores ${ifHas(values, "input", "tem cada linha da entrada", "há neste ponto")}.`,
  "not-in-list": "Esta linha procura um valor que não está na lista. Teste primeiro se está, com in.",
  "not-a-sequence":
    "Esta linha precisa de uma lista ou de outra sequência, mas recebe um só valor. Veja o que cada variável contém neste ponto.",
  "loop-over-number": "Um for não pode percorrer um número. Para contar até ele, escreva range(n).",
  "range-of-sequence":
    "range precisa de um número, mas recebe uma sequência. Para as posições, escreva range(len(lista)). Para os elementos, retire o range.",
  "add-element": ({ idiom }) =>
    `+ e += só juntam lista com lista, e tuple com tuple. Para acrescentar um elemento, escreva-o como ${idiom}.`,
  "not-a-list": "map e filter não devolvem uma lista. Crie uma com o resultado, como em list(map(int, valores)).",
  "loop-never-ran": ({ name }) =>
    `${quotedOr(name, "Uma variável desta linha")} só recebe um valor numa repetição mais acima, que não lhe deu nenhum, como quando não há nada para percorrer. Trate esse caso, ou dê-lhe um valor antes da repetição.`,
  "loop-runs-once":
    "Todos os caminhos desta repetição têm um return, por isso ela nunca passa do primeiro elemento. Passe para depois da repetição o return de quando nada é encontrado.",
  "changed-in-loop":
    "O programa muda o tamanho de uma coleção enquanto uma repetição a percorre, e a repetição perde a posição. Em vez disso, construa uma coleção nova.",

  "not-a-number": ({ detail, idiom }) =>
    `O programa trata como número um texto que não é um número desse tipo${inBrackets(detail)}. Veja o que a linha contém: se tiver vários valores, separe-os primeiro${inBrackets(idiom)}.`,
  "decimal-as-integer": ({ detail, idiom }) =>
    `O programa lê um inteiro onde há um número com casas decimais${inBrackets(detail)}. Leia-o com ${idiom}.`,
  "decimal-comma": ({ detail, idiom }) =>
    `O número tem vírgula decimal${inBrackets(detail)}, e esta conversão só aceita o ponto. Altere primeiro o texto, com ${idiom}.`,
  "comma-locale": `A entrada tem vírgulas decimais, e aqui o Java lê e escreve um ponto, mesmo que no seu computador use a vírgula. Antes de criar o Scanner, chame java.util.Locale.setDefault(java.util.Locale.forLanguageTag("pt-BR")). Quem dá a disciplina pode fazer isso para toda a turma no problem.json, com "languages": { "java": { ${COMMA_FLAGS} } }.`,
  "unsplit-line": "input() devolve a linha inteira num só texto. Para obter cada valor, escreva input().split().",
  "unexpected-input": ({ detail }) =>
    `O programa espera um número, e o que tem aqui${inBrackets(detail)} não é um número desse tipo. Compare com a entrada o que ele lê, e em que ordem.`,
  "two-scanners":
    "O programa cria mais de um Scanner de System.in. O primeiro lê a entrada adiantado, e o seguinte já não encontra nada. Crie um só Scanner e use-o em todo o programa.",
  "closed-scanner": "O programa lê de um Scanner que já fechou. Feche-o só depois da última leitura.",
  "leftover-line": ({ name }) =>
    `${name} não lê o fim da sua linha, por isso este nextLine devolve esse resto vazio e não a linha seguinte. Chame nextLine mais uma vez antes dele.`,
};

export const VALUE_FAULT_MESSAGES = { en, pt };
