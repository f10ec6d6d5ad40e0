// Faults that are particular to C and C++: formats, memory, main and its status, declarations, and expressions.
import { type FaultValues, inBrackets, toolText } from "./fault.ts";
import { ifHas } from "./finding.ts";

export type NativeFault = keyof typeof en;

const en = {
  "missing-address": ({ idiom }: FaultValues): string =>
    `scanf needs the address of the variable, and gets its value. Write & before the variable${idiom ? `, and read it with ${idiom}` : ""}.`,
  "extra-address": "The format gets an address that it does not want. Remove the & before this value.",
  "wrong-conversion": ({ name, detail, idiom }: FaultValues): string =>
    `The value for ${name ?? "the format"} is of type ${detail}, which does not fit it. Use ${idiom} for that type, or change the value's type.`,
  "format-count": "The format and its values differ in number. Each value needs its own %, and each % needs a value.",
  "format-text": ({ name }: FaultValues): string =>
    `This scanf's format has "${name}", which the input does not, so the reading stops there. Leave only the conversions in it, as in "%d %d".`,
  "scanf-precision": "scanf takes no number of decimals, as printf does. Remove it from the format: %f for %.2f.",
  "word-into-char": ({ name }: FaultValues): string =>
    `%s reads a whole word, and "${name}" holds only one character. Read one with " %c", or make "${name}" an array.`,
  "slash-n": 'This text has "/n", which is printed as it stands. A line break is written "\\n".',
  "huge-number":
    "The input has a number with too many digits for any integer type. Read it as text, and work on one digit at a time.",
  "out-of-bounds": (values: FaultValues): string =>
    `The program reads or writes outside an array. Check the ${ifHas(values, "index", "index and the ")}array's size.${ifHas(values, "c-string", " A string needs room for its final '\\0', and must have one.")}`,
  "bad-pointer": (values: FaultValues): string =>
    `The program uses a pointer that points to nothing valid. Check that it was given an address, and is not NULL.${ifHas(values, "index", " Check the index too.")}${ifHas(values, "scanf", " In scanf, a number's variable needs an &.")}`,
  "freed-memory":
    "The program uses memory that is no longer its own: it was freed, or belonged to a block that has ended.",
  "huge-array": "The program runs out of stack. Declare its large arrays outside the functions, or make them smaller.",

  "missing-main": ({ name }: FaultValues): string =>
    `The program has no function called main, which is where it starts. ${name ? `Rename "${name}" to main` : "Write one: int main(void)"}.`,
  "void-main": "main must return an int. Declare it as int main, and end it with return 0;",
  "main-return": "main ends without a return. Write return 0; before its closing brace.",
  "main-status":
    "What main returns is that status, so return 0 here. Keep any call that this line makes as a statement before it.",
  "returned-result":
    "What main returns is that status, and return does not print it. Print the result, and then return 0.",
  "failure-status":
    "This line ends the program with another status. Check whether the program should get here, and if so, use 0.",
  "never-returns": ({ name }: FaultValues): string =>
    `"${name}" is declared to return a value, and has no return that gives one. Add one, or declare it void if nothing uses its result.`,
  "void-return":
    "This return gives a value, and the function is declared void. Remove the value, or declare the value's type in place of void.",
  "returned-text":
    "This return gives a text, and the function is declared to return a number. To show the text, print it: return does not.",

  misspelt: ({ name, idiom }: FaultValues): string => `Nothing is called "${name}" here. Did you mean "${idiom}"?`,
  "unknown-function": ({ name }: FaultValues): string =>
    `The function "${name}" is not declared. Check its spelling. If it is your own, define it; if it is the library's, it needs its #include, and the course's version of C may not have it.`,
  "undefined-function": ({ name }: FaultValues): string =>
    `The function "${name}" is not defined anywhere in the program. Write it, or check how its name is spelt where it is defined.`,
  "unknown-header": ({ name, idiom }: FaultValues): string =>
    `There is no header called ${name}. ${idiom ? `Did you mean ${idiom}?` : "Check its name, and if it is your own, put it beside the program."}`,
  "missing-std": ({ name }: FaultValues): string =>
    `"${name}" belongs to the namespace std. Write std::${name}, or put using namespace std; after the #include lines.`,
  "missing-type": ({ name }: FaultValues): string =>
    `A declaration on this line has no type${inBrackets(name)}. Write one before each name, as in int f(int n).`,
  "function-in-function":
    "This function is defined inside another. Move it outside, or close the one above if its } is missing.",
  "late-declaration": (values: FaultValues): string =>
    `The course's version of C wants declarations at the start of a block. ${ifHas(values, "assignment", "Declare the variable above the first statement, and leave only its assignment here.", "Move this one above the first statement.")}`,
  "loop-declaration":
    "The course's version of C allows no declaration inside for (…). Declare the variable at the start of the block.",
  "line-comment": "The course's version of C has no // comments. Write /* … */.",
  "variable-length":
    "The course's rules want an array's size to be a constant. Give it one with #define, large enough for any input.",
  "forbidden-warning": ({ detail }: FaultValues): string =>
    `The course's flags turn a warning on this line into an error.${toolText(detail)}`,
  "main-parameters": "main never uses its parameters, which counts as an error here. Write int main(void).",

  "empty-initialiser": ({ name }: FaultValues): string =>
    `"${name}" alone does nothing in the first part of a for. Give it its first value there, as in ${name} = 0, or leave that part empty.`,
  "assignment-as-condition":
    "An assignment stands where a condition is expected. To compare, write ==. To assign and then compare, put the assignment in parentheses.",
  unguarded:
    "An if, else, for or while controls only the one statement after it, and this one seems meant for more. Check for a stray ; after it, and for missing braces. If there is neither, mend the indentation.",
  "no-effect":
    "A statement on this line works out a value and does nothing with it. Store the value with =, or remove the statement.",
  "text-comparison": ({ idiom }: FaultValues): string =>
    `This compares the addresses of two strings, not their text. Compare the text${inBrackets(idiom)}, and write a single character as 'a'.`,
  "compares-only": "This == compares, and the result is not used. To store a value, write a single =.",
  "comma-operator":
    "A comma here throws away the value of one side. Join conditions with && or ||, and write decimals with a point.",
  "chained-comparison": "Comparisons cannot be chained, as in a < b < c. Write a < b && b < c.",
  "mixed-logic": "This condition mixes && and ||. Add parentheses to show which goes first.",
  "dangling-else": "It is not clear which if an else belongs to. Put braces around the body of this if.",
  "mixed-signs":
    "This compares a signed integer with an unsigned one. Give both the same type, as by writing (int) before the unsigned one.",
  "double-quotes": `Double quotes make a string, and this line needs a single character. Put it in single quotes, as in 'a'.`,
  "pointer-and-value":
    "This line mixes a single value with an array or a pointer. Compare the two types: an index such as [i], a * or an & may be missing or extra.",
  "missing-value":
    "A value or a condition is missing on this line. Look for a comma or an operator with nothing beside it, or for empty parentheses.",
  "decimal-remainder": "% works only on integers. Use an integer type, or fmod from math.h.",
};

const pt: typeof en = {
  "missing-address": ({ idiom }) =>
    `O scanf precisa do endereço da variável, mas recebe o seu valor. Escreva & antes da variável${idiom ? ` e leia-a com ${idiom}` : ""}.`,
  "extra-address": "O formato recebe um endereço que não pede. Retire o & antes deste valor.",
  "wrong-conversion": ({ name, detail, idiom }) =>
    `O valor para ${name ?? "o formato"} é do tipo ${detail}, que não lhe corresponde. Use ${idiom} para esse tipo, ou mude o tipo do valor.`,
  "format-count":
    "O formato e os seus valores não são em igual número. Cada valor precisa do seu %, e cada % precisa de um valor.",
  "format-text": ({ name }) =>
    `O formato deste scanf tem "${name}", que a entrada não tem, e por isso a leitura termina aí. Deixe nele só as conversões, como em "%d %d".`,
  "scanf-precision":
    "O scanf não aceita um número de casas decimais, como o printf. Retire-o do formato: %f em vez de %.2f.",
  "word-into-char": ({ name }) =>
    `O %s lê uma palavra inteira, e "${name}" só guarda um char. Leia um com " %c", ou declare "${name}" como vetor.`,
  "slash-n": 'Este texto tem "/n", que é escrito tal como está. Uma quebra de linha escreve-se "\\n".',
  "huge-number":
    "A entrada tem um número com mais algarismos do que cabem em qualquer tipo inteiro. Leia-o como texto e trate um algarismo de cada vez.",
  "out-of-bounds": (values) =>
    `O programa lê ou escreve fora de um vetor. Verifique ${ifHas(values, "index", "o índice e ")}o tamanho do vetor.${ifHas(values, "c-string", " Uma string deve terminar em '\\0' e ter espaço para ele.")}`,
  "bad-pointer": (values) =>
    `O programa usa um ponteiro que não aponta para nada válido. Veja se ele recebeu um endereço e se não é NULL.${ifHas(values, "index", " Verifique também o índice.")}${ifHas(values, "scanf", " No scanf, a variável de um número precisa de &.")}`,
  "freed-memory":
    "O programa usa memória que já não é sua: foi devolvida com free ou delete, ou pertencia a um bloco que já terminou.",
  "huge-array": "O programa esgota a pilha. Declare os vetores grandes fora das funções, ou torne-os menores.",

  "missing-main": ({ name }) =>
    `O programa não tem uma função chamada main, que é onde ele começa. ${name ? `Mude o nome de "${name}" para main` : "Escreva uma: int main(void)"}.`,
  "void-main": "A função main deve devolver um int. Declare-a como int main e termine-a com return 0;",
  "main-return": "A função main termina sem return. Escreva return 0; antes do } que a fecha.",
  "main-status":
    "O que main devolve é esse código, por isso devolva 0 aqui. Se esta linha faz alguma chamada, mantenha-a numa instrução antes.",
  "returned-result":
    "O que main devolve é esse código, e o return não o escreve. Escreva o resultado na saída e depois devolva 0.",
  "failure-status":
    "Esta linha termina o programa com outro código. Veja se o programa devia chegar aqui e, se devia, use 0.",
  "never-returns": ({ name }) =>
    `"${name}" é declarada para devolver um valor, mas nenhum return o devolve. Acrescente um, ou declare-a void se nada usa o resultado.`,
  "void-return":
    "Este return devolve um valor, mas a função é declarada void. Retire o valor, ou declare o tipo dele no lugar de void.",
  "returned-text":
    "Este return devolve um texto, mas a função é declarada para devolver um número. Para mostrar o texto, escreva-o na saída: o return não o faz.",

  misspelt: ({ name, idiom }) => `Aqui nada se chama "${name}". Queria escrever "${idiom}"?`,
  "unknown-function": ({ name }) =>
    `A função "${name}" não é declarada. Verifique o nome. Se é sua, defina-a; se é da biblioteca, precisa do seu #include, e pode não existir na versão de C da disciplina.`,
  "undefined-function": ({ name }) =>
    `A função "${name}" não é definida em nenhuma parte do programa. Escreva-a, ou veja como o nome está escrito na definição.`,
  "unknown-header": ({ name, idiom }) =>
    `Não existe um cabeçalho chamado ${name}. ${idiom ? `Queria escrever ${idiom}?` : "Verifique o nome e, se o cabeçalho é seu, ponha-o junto do programa."}`,
  "missing-std": ({ name }) =>
    `"${name}" pertence ao namespace std. Escreva std::${name}, ou ponha using namespace std; depois dos #include.`,
  "missing-type": ({ name }) =>
    `Uma declaração desta linha não tem tipo${inBrackets(name)}. Escreva um antes de cada nome, como em int f(int n).`,
  "function-in-function":
    "Esta função é definida dentro de outra. Passe-a para fora, ou feche a de cima se lhe falta o }.",
  "late-declaration": (values) =>
    `A versão de C da disciplina exige as declarações no início do bloco. ${ifHas(values, "assignment", "Declare a variável antes da primeira instrução e deixe aqui só a atribuição.", "Passe esta para antes da primeira instrução.")}`,
  "loop-declaration":
    "A versão de C da disciplina não permite declarações dentro de for (…). Declare a variável no início do bloco.",
  "line-comment": "A versão de C da disciplina não tem comentários com //. Escreva /* … */.",
  "variable-length":
    "As regras da disciplina exigem que o tamanho de um vetor seja uma constante. Defina uma com #define, que chegue para qualquer entrada.",
  "forbidden-warning": ({ detail }) =>
    `As opções de compilação da disciplina tornam um aviso nesta linha um erro.${toolText(detail)}`,
  "main-parameters": "A função main nunca usa os seus parâmetros, e aqui isso conta como erro. Escreva int main(void).",

  "empty-initialiser": ({ name }) =>
    `"${name}" sozinho não faz nada na primeira parte de um for. Dê-lhe aí o primeiro valor, como em ${name} = 0, ou deixe essa parte vazia.`,
  "assignment-as-condition":
    "Há uma atribuição no lugar de uma condição. Para comparar, escreva ==. Para atribuir e depois comparar, ponha a atribuição entre parênteses.",
  unguarded:
    "Um if, else, for ou while só controla a instrução seguinte, e este parece feito para mais. Veja se há um ; a mais depois dele, ou se falta um par { }. Se não for nada disso, corrija a indentação.",
  "no-effect":
    "Uma instrução desta linha calcula um valor e não faz nada com ele. Guarde o valor com =, ou retire a instrução.",
  "text-comparison": ({ idiom }) =>
    `Isto compara os endereços de duas strings, e não o seu texto. Compare o texto${inBrackets(idiom)} e escreva um char como 'a'.`,
  "compares-only": "Este == compara, e o resultado não é usado. Para guardar um valor, escreva um só =.",
  "comma-operator":
    "Uma vírgula aqui descarta o valor de um dos lados. Junte as condições com && ou ||, e escreva os decimais com ponto.",
  "chained-comparison": "As comparações não se podem encadear, como em a < b < c. Escreva a < b && b < c.",
  "mixed-logic": "Esta condição mistura && e ||. Acrescente parênteses para mostrar qual vem primeiro.",
  "dangling-else": "Não é claro a que if pertence um else. Ponha o corpo deste if entre { }.",
  "mixed-signs":
    "Isto compara um inteiro com sinal com um inteiro sem sinal. Dê o mesmo tipo aos dois, por exemplo com (int) antes do que não tem sinal.",
  "double-quotes": `As aspas duplas formam uma string, e esta linha precisa de um só char. Ponha-o entre aspas simples, como em 'a'.`,
  "pointer-and-value":
    "Esta linha mistura um valor simples com um vetor ou um ponteiro. Compare os dois tipos: pode faltar ou sobrar um índice como [i], um * ou um &.",
  "missing-value":
    "Falta um valor ou uma condição nesta linha. Procure uma vírgula ou um operador sem nada ao lado, ou parênteses vazios.",
  "decimal-remainder": "O % só funciona com inteiros. Use um tipo inteiro, ou fmod, de math.h.",
};

export const NATIVE_FAULT_MESSAGES = { en, pt };
