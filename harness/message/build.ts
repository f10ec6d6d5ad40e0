// Why a program was not built.
import { type Ending, type ExceededLimit, ending } from "./grammar.ts";
import { inLocale, quotation } from "./locale.ts";
import type { InnerMessage, Say, Text } from "./message.ts";

const en = {
  // `install` is the language's own advice on how to get its tools.
  "no-toolchain": ({ language, install }: { language: string; install: Text }): string =>
    `no ${language} toolchain was found: ${inLocale(install)}`,
  "broken-toolchain": (
    { language, install, detail }: { language: string; install: Text; detail: InnerMessage },
    say: Say,
  ): string => `the ${language} toolchain does not work: ${inLocale(install)}\n${say(detail)}`,
  "bad-flags": (
    { language, flags, detail }: { language: string; flags: string; detail: InnerMessage },
    say: Say,
  ): string =>
    `even a right ${language} program fails here with the flags that problem.json gives (${flags})\n${say(detail)}`,
  "language-not-allowed": ({ language, allowed }: { language: string; allowed: string[] }): string =>
    `the program is in ${language}, and this exercise takes only ${allowed.join(" or ")}`,
  "build-prevented": ({ detail }: { detail: InnerMessage }, say: Say): string =>
    `the build could not be made on this machine: ${say(detail)}`,
  "command-confined": ({ tool, detail }: { tool: string; detail: InnerMessage }, say: Say): string =>
    `${tool} does not work in the sandbox, whatever the program. Leave out --sandbox if you trust it.\n${say(detail)}`,
  "build-stopped": ({ limit, amount, said }: { limit: ExceededLimit; amount: number; said: string }): string => {
    const time = `time limit (${amount} s of CPU)`;
    const output = `limit on output (${amount} MB of messages, or a huge file)`;
    const exceeded = { cpu: time, wall: time, memory: `memory limit (${amount} MB)`, output }[limit];
    return `the build was stopped at its ${exceeded}${said && `\n${said}`}`;
  },
  "silent-build": ({ signal, status }: Ending): string => `it ended with ${ending(signal, status)} and no message`,
  "no-product": "the compiler produced no program",
};

const pt: typeof en = {
  "no-toolchain": ({ language, install }) => `faltam as ferramentas de ${language}: ${inLocale(install)}`,
  "broken-toolchain": ({ language, install, detail }, say) =>
    `as ferramentas de ${language} não funcionam: ${inLocale(install)}\n${say(detail)}`,
  "bad-flags": ({ language, flags, detail }, say) =>
    `até um programa correto em ${language} falha aqui com as opções do problem.json (${flags})\n${say(detail)}`,
  "language-not-allowed": ({ language, allowed }) =>
    `o programa está em ${language}, e este exercício só aceita ${allowed.join(" ou ")}`,
  "build-prevented": ({ detail }, say) => `não foi possível compilar nesta máquina: ${say(detail)}`,
  "command-confined": ({ tool, detail }, say) =>
    `${tool} não funciona na sandbox, seja qual for o programa. Se o programa for de confiança, retire --sandbox.\n${say(detail)}`,
  "build-stopped": ({ limit, amount, said }) => {
    const time = `tempo (${amount} s de CPU)`;
    const output = `saída (${amount} MB de mensagens, ou um arquivo enorme)`;
    const exceeded = { cpu: time, wall: time, memory: `memória (${amount} MB)`, output }[limit];
    return `a compilação foi interrompida no limite de ${exceeded}${said && `\n${quotation(said)}`}`;
  },
  "silent-build": ({ signal, status }) => `terminou com ${ending(signal, status)}, sem nenhuma mensagem`,
  "no-product": "o compilador não produziu nenhum programa",
};

export const BUILD_MESSAGES = { en, pt };
