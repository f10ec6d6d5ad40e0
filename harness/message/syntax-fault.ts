// Faults in how a program is written: its syntax, and the names that it uses.
import { type FaultValues, inBrackets, quotedOr, toolText } from "./fault.ts";

export type SyntaxFault = keyof typeof en;

const en = {
  "compile-error": ({ detail }: FaultValues): string =>
    `The first error is here. Mend it first: others may follow from it.${toolText(detail)}`,
  "missing-symbol": ({ name }: FaultValues): string =>
    `The compiler expected "${name}". Check this line, and the end of the one before.`,
  unbalanced:
    "Brackets, braces or quotation marks do not pair up. The one without a partner may be well above this line.",
  indentation:
    "The indentation is wrong. The lines of a block must start in the same column, further in than its heading, with no mix of tabs and spaces.",
  "stray-character":
    "This line has a character that code cannot have, such as a curly quotation mark copied from a document, or a \\ outside quotes.",
  "other-spelling": ({ name, idiom }: FaultValues): string =>
    `This language does not have ${quotedOr(name, "what this line uses")} here. Write ${idiom} instead.`,
  "written-as-c": ({ idiom }: FaultValues): string =>
    `This line is written as in C or Java. In Python, write: ${idiom}`,
  braces: "Python has no { } around a block. End the heading with a colon, and indent the block under it.",
  "python-2": ({ idiom }: FaultValues): string =>
    `This line is Python 2, and the program is run with Python 3. Write ${idiom} instead.`,
  "else-condition": ({ idiom }: FaultValues): string =>
    `"else" takes no condition. Write "${idiom}" to test one, or remove the condition.`,
  "stray-else": ({ idiom }: FaultValues): string =>
    `This branch has no "if" to belong to. It must come right after the block of one, ${idiom === "{ }" ? "with { } around a block of several statements, and no ; after the condition" : 'and start in the same column as that "if"'}.`,
  "single-equals": "A single = stores a value, and this condition must compare. Write ==.",
  "assignment-target":
    "The left of = must be the variable that gets the value, as in total = a + b. A name has only letters, digits and _.",
  "missing-operator":
    "Two values stand side by side, with nothing to join them. Put an operator or a comma between them, as in 2 * n.",
  "reserved-word": ({ name }: FaultValues): string =>
    `"${name}" is a word of the language itself, so it cannot be a name. Choose another.`,
  "outside-block": ({ name }: FaultValues): string =>
    `"${name}" works only inside a ${name === "return" ? "function" : "loop"}, and this line is in none. Indent it into one, or remove it.`,
  "bare-condition": "A condition must stand in parentheses, all of it, as in if (a > 0 && b > 0).",
  "for-separators": "The three parts of a for are separated by ; and not by commas, as in for (int i = 0; i < n; i++).",
  "stray-semicolon": "The ; after this heading ends it, so the block that follows does not belong to it. Remove the ;.",
  "single-quotes": `Single quotes hold one character, as in 'a'. Put text in double quotes, as in "abc".`,
  "typed-argument": "A call gives only the values, as in f(a, b). Remove the types from its parentheses.",
  "no-return-type": ({ name }: FaultValues): string =>
    `The method${inBrackets(name)} does not say what it returns. Write a type or void before its name. A constructor must have the name of its class.`,
  "missing-return": "A function that should return a value has no return on some path. Make every path end in one.",
  unreachable:
    "This line can never run, because the code before it always leaves or never ends. Move the line up, or remove it.",
  "unhandled-exception": ({ name }: FaultValues): string =>
    `This line may throw ${name}, and Java wants that declared. Add "throws Exception" to the heading of this method, and of those that call it.`,
  "no-main": "Java finds no method to start with. Its heading must be: public static void main(String[] args)",

  "unknown-name": ({ name }: FaultValues): string =>
    `The name "${name}" is not known here. Check its spelling, and that it is declared or imported before this line.`,
  "declared-twice": ({ name }: FaultValues): string =>
    `"${name}" is declared twice. Remove one declaration, or use another name.`,
  unused: ({ name }: FaultValues): string =>
    `The value of "${name}" is never used, which counts as an error here. Use it, or remove "${name}" wherever it appears.`,
  "undefined-name": ({ name }: FaultValues): string =>
    `The program uses ${quotedOr(name, "a name")}, which this file never defines. Check the spelling, capitals included, or define it before this line. If it is meant as text, put it in quotes.`,
  "defined-below": ({ name, idiom }: FaultValues): string =>
    `The function${inBrackets(name)} is defined below this line. Move it above the code that uses it${idiom ? `, or put its prototype at the top, as in ${idiom}` : "."}`,
  "out-of-scope": ({ name }: FaultValues): string =>
    `${quotedOr(name, "A name on this line")} exists only inside another function or block. Use a name that is known here, or pass the value to this part of the program.`,
  "needs-global": ({ name }: FaultValues): string =>
    `This function assigns to ${quotedOr(name, "a variable")}, so it has a variable of its own by that name, which has no value yet. To change the one outside, start the function with: global ${name ?? "…"}`,
  "missing-import": ({ name, idiom }: FaultValues): string =>
    `The program uses ${quotedOr(name, "a part of the library")} without importing it. Add at the top: ${idiom}`,
  "hidden-function": ({ name }: FaultValues): string =>
    `The program has a variable with the name of ${name ? `the function "${name}"` : "a function that this line calls"}, and the variable hides the function. Rename the variable.`,
  "hidden-module": ({ name }: FaultValues): string =>
    `${name ? `The file ${name}.py` : "A file of the program"} has the name of a standard module, so Python imports the file in place of the module. Rename the file.`,
  "missing-self":
    "A method gets its object as a first argument, and this one has no parameter for it. Write self as its first parameter.",
  "not-static": ({ name }: FaultValues): string =>
    `"${name}" belongs to an object, and this line has none. Declare it static, or use it on an object made with new.`,
};

const pt: typeof en = {
  "compile-error": ({ detail }) =>
    `O primeiro erro está aqui. Comece por ele: os outros podem ser consequência deste.${toolText(detail)}`,
  "missing-symbol": ({ name }) => `O compilador esperava "${name}". Verifique esta linha e o fim da anterior.`,
  unbalanced: "Há um ( ), [ ], { } ou par de aspas incompleto. O símbolo sem par pode estar bem acima desta linha.",
  indentation:
    "A indentação está errada. As linhas de um bloco devem começar na mesma coluna, mais à direita do que o cabeçalho, sem misturar tabulações e espaços.",
  "stray-character":
    "Esta linha tem um símbolo que o código não pode ter, como aspas curvas copiadas de um documento ou uma \\ fora de aspas.",
  "other-spelling": ({ name, idiom }) =>
    `Esta linguagem não tem aqui ${quotedOr(name, "o que esta linha usa")}. Escreva ${idiom} em vez disso.`,
  "written-as-c": ({ idiom }) => `Esta linha está escrita como em C ou Java. Em Python, escreva: ${idiom}`,
  braces: "O Python não usa { } em volta de um bloco. Termine o cabeçalho com dois pontos e indente o bloco.",
  "python-2": ({ idiom }) =>
    `Esta linha é de Python 2, e o programa é executado com Python 3. Escreva ${idiom} em vez disso.`,
  "else-condition": ({ idiom }) =>
    `O "else" não leva condição. Escreva "${idiom}" para testar uma, ou retire a condição.`,
  "stray-else": ({ idiom }) =>
    `Este ramo não pertence a nenhum "if". Deve vir logo depois do bloco de um, ${idiom === "{ }" ? "com { } em volta de um bloco de várias instruções e sem ; depois da condição" : 'e começar na mesma coluna que esse "if"'}.`,
  "single-equals": "Um só = guarda um valor, e esta condição deve comparar. Escreva ==.",
  "assignment-target":
    "À esquerda do = deve estar a variável que recebe o valor, como em total = a + b. Um nome só tem letras, algarismos e _.",
  "missing-operator":
    "Há dois valores lado a lado, sem nada que os ligue. Ponha um operador ou uma vírgula entre eles, como em 2 * n.",
  "reserved-word": ({ name }) =>
    `"${name}" é uma palavra da própria linguagem, por isso não pode ser um nome. Escolha outro.`,
  "outside-block": ({ name }) =>
    `"${name}" só funciona dentro de uma ${name === "return" ? "função" : "repetição"}, e esta linha não está em nenhuma. Corrija a indentação ou retire a linha.`,
  "bare-condition": "Uma condição deve ficar toda entre parênteses, como em if (a > 0 && b > 0).",
  "for-separators":
    "As três partes de um for são separadas por ; e não por vírgulas, como em for (int i = 0; i < n; i++).",
  "stray-semicolon":
    "O ; depois deste cabeçalho encerra a instrução, e o bloco seguinte já não lhe pertence. Retire o ;.",
  "single-quotes": `As aspas simples são para um só char, como em 'a'. Ponha o texto entre aspas duplas, como em "abc".`,
  "typed-argument": "Uma chamada leva só os valores, como em f(a, b). Retire os tipos de dentro dos parênteses.",
  "no-return-type": ({ name }) =>
    `O método${inBrackets(name)} não diz o que devolve. Escreva um tipo ou void antes do nome. Um construtor deve ter o nome da sua classe.`,
  "missing-return":
    "Uma função que devia devolver um valor não tem return em algum caminho. Faça com que todos os caminhos terminem num return.",
  unreachable:
    "Esta linha nunca pode ser executada, porque o código anterior sai sempre ou nunca termina. Passe a linha para cima ou retire-a.",
  "unhandled-exception": ({ name }) =>
    `Esta linha pode lançar ${name}, e o Java exige que isso seja declarado. Acrescente "throws Exception" ao cabeçalho deste método e dos que o chamam.`,
  "no-main":
    "O Java não encontra o método por onde começar. O cabeçalho deve ser: public static void main(String[] args)",

  "unknown-name": ({ name }) =>
    `O nome "${name}" não é conhecido aqui. Veja se está bem escrito e se é declarado ou importado antes desta linha.`,
  "declared-twice": ({ name }) => `"${name}" tem duas declarações. Retire uma delas ou use outro nome.`,
  unused: ({ name }) =>
    `O programa nunca usa o valor de "${name}", e aqui isso conta como erro. Use-o, ou retire "${name}" de todos os lugares onde aparece.`,
  "undefined-name": ({ name }) =>
    `O programa usa ${quotedOr(name, "um nome")}, que este arquivo nunca define. Veja se está bem escrito, incluindo as maiúsculas, ou defina-o antes desta linha. Se for um texto, ponha-o entre aspas.`,
  "defined-below": ({ name, idiom }) =>
    `A função${inBrackets(name)} é definida abaixo desta linha. Passe-a para antes do código que a usa${idiom ? `, ou ponha o protótipo no início, como em ${idiom}` : "."}`,
  "out-of-scope": ({ name }) =>
    `${quotedOr(name, "Um nome desta linha")} só existe dentro de outra função ou de outro bloco. Use um nome conhecido aqui, ou passe o valor para esta parte do programa.`,
  "needs-global": ({ name }) =>
    `Esta função atribui um valor a ${quotedOr(name, "uma variável")}, por isso tem uma variável própria com esse nome, ainda sem valor. Para alterar a de fora, comece a função com: global ${name ?? "…"}`,
  "missing-import": ({ name, idiom }) =>
    `O programa usa ${quotedOr(name, "uma parte da biblioteca")}, mas falta a importação. Acrescente no início: ${idiom}`,
  "hidden-function": ({ name }) =>
    `O programa tem uma variável com o nome ${name ? `da função "${name}"` : "de uma função que esta linha chama"}, e a variável esconde a função. Mude o nome da variável.`,
  "hidden-module": ({ name }) =>
    `${name ? `O arquivo ${name}.py` : "Um arquivo do programa"} tem o nome de um módulo padrão, por isso o Python importa o arquivo em vez do módulo. Mude o nome do arquivo.`,
  "missing-self":
    "Um método recebe o seu objeto como primeiro argumento, e este não tem parâmetro para isso. Escreva self como primeiro parâmetro.",
  "not-static": ({ name }) =>
    `"${name}" pertence a um objeto, e esta linha não tem nenhum. Acrescente static à declaração, ou use um objeto criado com new.`,
};

export const SYNTAX_FAULT_MESSAGES = { en, pt };
