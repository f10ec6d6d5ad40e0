import type { Problem } from "stdio-judge";
import { formatInput, matchInputs } from "./teacher/generate.ts";

const POSITIVE = "([1-9]\\d{0,8}|1000000000)";
const SIGN = "(Pedra|Papel|Tesoura)";
const BONUS = new RegExp(`^(0|${POSITIVE})$`);
const ROUND = new RegExp(`^${SIGN} ${POSITIVE} ${SIGN} ${POSITIVE} ${POSITIVE}$`);
const MAX_ROUNDS = 100_000;

export default {
  generate: (fc) => matchInputs(fc).map((match) => ({ input: formatInput(match) })),

  validate(input) {
    const lines = input.split("\n").slice(0, -2);
    if (lines.length < 2 || !input.endsWith("\n0\n")) return "expected two bonuses, the rounds and a last line 0";
    if (lines.length - 2 > MAX_ROUNDS) return `expected at most ${MAX_ROUNDS} rounds`;
    const bad = lines.findIndex((line, index) => !(index < 2 ? BONUS : ROUND).test(line));
    return bad < 0 ? undefined : `line ${bad + 1} is not a well-formed ${bad < 2 ? "bonus" : "round"}`;
  },

  mistakes: [
    {
      file: "tie-to-weaker.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if you give ties to the weaker sign. Its force times the factor must be strictly greater.",
        pt: "Parece que, em caso de igualdade, o programa dá a vitória ao sinal mais fraco. A força dele vezes o fator deve ser estritamente maior.",
      },
    },
    {
      file: "tie-is-draw.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if you count a draw between different signs. At an exact tie the stronger sign wins.",
        pt: "Parece que o programa conta um empate entre sinais diferentes. Em caso de igualdade, vence o sinal mais forte.",
      },
    },
    {
      file: "factor-on-stronger.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if you multiply the stronger sign's force by the factor. It is the weaker sign's that counts.",
        pt: "Parece que o programa multiplica pelo fator a força do sinal mais forte. É a do mais fraco que se multiplica.",
      },
    },
    {
      file: "same-sign-draws.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if equal signs always draw in your program. The greater force wins; only equal forces draw.",
        pt: "Parece que sinais iguais empatam sempre no seu programa. Vence a maior força; só forças iguais empatam.",
      },
    },
    {
      file: "unlimited-bonus.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if you never limit a force by the bonus. A force is at most 1 plus the bonus that is left.",
        pt: "Parece que o programa nunca limita a força pelo bônus. Uma força é no máximo 1 mais o bônus restante.",
      },
    },
    {
      file: "bonus-never-spent.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if the bonus never goes down in your program. Each round takes force - 1 from it.",
        pt: "Parece que o bônus nunca diminui no seu programa. Cada rodada gasta força - 1 do bônus.",
      },
    },
    {
      file: "force-costs-all.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if you take the whole force from the bonus. The first point is free: a force f costs f - 1.",
        pt: "Parece que o programa desconta a força inteira do bônus. O primeiro ponto é gratuito: uma força f custa f - 1.",
      },
    },
    {
      file: "overflow.ts",
      verdict: "WA",
      hint: {
        en: "It looks as if force times factor overflows 32 bits. Use long long in C, or long in Java and C#.",
        pt: "Parece que força vezes fator não cabe em 32 bits. Use long long em C, ou long em Java e C#.",
      },
    },
  ],
} satisfies Problem;
