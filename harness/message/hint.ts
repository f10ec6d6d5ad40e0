// Advice on how a program behaves. These hints quote nothing, so they may be shown for a hidden case.
import { type ConstructValues, ifHas } from "./finding.ts";
import type { InnerMessage, Say } from "./message.ts";

const en = {
  unstable:
    "The program does not do the same every time on one input. Look for a variable that is never given a value, or for random numbers or the clock.",
  flush: ({ idiom }: { idiom?: string }): string =>
    `The program and the interactor wait for each other. Either the program reads when it should write, or its output is held back and needs a flush${idiom ? ` (${idiom})` : ""}.`,
  unflushed: ({ idiom }: { idiom?: string }): string =>
    `The interactor waits for output that the program holds back. Flush the output after every line, with ${idiom}.`,
  "reads-too-soon":
    "The program reads when it should write: the interactor is waiting for a whole line from it. Check whose turn it is, and that each line ends with a line break.",
  waits: (values: ConstructValues): string =>
    `The program waits instead of computing.${ifHas(values, "pause", " Remove the sleep or the pause.")}`,
  "exit-status": ({ advice }: { advice?: InnerMessage }, say: Say): string =>
    `The output was right, but the exit status must be 0. ${say(advice)}`.trimEnd(),
  "status-and-output": ({ advice }: { advice?: InnerMessage }, say: Say): string =>
    `The output is wrong, and the exit status must be 0 too. ${say(advice)}`,
  "windows-only":
    "The program uses something that exists only on Windows, such as conio.h, windows.h or scanf_s. Use the standard library.",
  "reads-past-end": (values: ConstructValues): string =>
    `The program reads past the end of the input. See where the input can end, and ${ifHas(values, "unused-read", 'remove any pause such as "press Enter"', "compare what the program reads with what the input has")}.`,
  "missing-module":
    "The program imports something that is neither beside it nor installed here. Use only the standard library.",
  "return-zero": ({ idiom }: { idiom?: string }): string =>
    idiom === "return 0" ? "Make main return 0, on every path." : `End normally${idiom ? `, or with ${idiom}` : ""}.`,
  // Said to the teacher.
  "nothing-visible":
    "No case is visible, so students will see little: their verdicts, and the kind and line of a fault. Show some cases with --show.",
  // Said of a memory error in a program that was accepted.
  forgiven: "The outputs are right here, but another judge or compiler may not forgive this fault.",
  "memory-unchecked": "Memory was not checked, because the program could not be built for it. See judge doctor.",
};

const pt: typeof en = {
  unstable:
    "O programa não faz sempre o mesmo com a mesma entrada. Procure uma variável que nunca recebe um valor, ou o uso de números aleatórios ou do relógio.",
  flush: ({ idiom }) =>
    `O programa e o interlocutor estão à espera um do outro. Ou o programa lê quando devia escrever, ou a saída fica retida e precisa de um flush${idiom ? ` (${idiom})` : ""}.`,
  unflushed: ({ idiom }) =>
    `O interlocutor espera por uma saída que o programa retém. Envie a saída depois de cada linha, com ${idiom}.`,
  "reads-too-soon":
    "O programa lê quando devia escrever: o interlocutor espera dele uma linha inteira. Veja de quem é a vez e se cada linha termina com uma quebra de linha.",
  waits: (values) =>
    `O programa fica à espera em vez de calcular.${ifHas(values, "pause", " Retire o sleep ou a pausa.")}`,
  "exit-status": ({ advice }, say) =>
    `A saída estava certa, mas o código de saída deve ser 0. ${say(advice)}`.trimEnd(),
  "status-and-output": ({ advice }, say) =>
    `A saída está errada, e o código de saída também deve ser 0. ${say(advice)}`,
  "windows-only":
    "O programa usa algo que só existe no Windows, como conio.h, windows.h ou scanf_s. Use a biblioteca padrão.",
  "reads-past-end": (values) =>
    `O programa tenta ler depois do fim da entrada. Veja onde a entrada pode acabar e ${ifHas(values, "unused-read", 'retire qualquer pausa, como "pressione Enter"', "compare o que o programa lê com o que a entrada tem")}.`,
  "missing-module":
    "O programa importa algo que não está junto dele nem instalado aqui. Use apenas a biblioteca padrão.",
  "return-zero": ({ idiom }) =>
    idiom === "return 0"
      ? "Faça main devolver 0, em todos os caminhos."
      : `Termine normalmente${idiom ? ` ou com ${idiom}` : ""}.`,
  "nothing-visible":
    "Nenhum caso é visível, por isso cada estudante verá pouco: os veredictos, e o tipo e a linha de um erro. Mostre alguns casos com --show.",
  forgiven: "Aqui as saídas estão certas, mas outro avaliador ou compilador pode não perdoar este erro.",
  "memory-unchecked":
    "A memória não foi verificada, porque não foi possível compilar o programa para isso. Veja judge doctor.",
};

export const HINT_MESSAGES = { en, pt };
