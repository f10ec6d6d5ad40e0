import { readFileSync } from "node:fs";

const linhas = readFileSync("/dev/stdin", "utf8").split("\n");
const sinais = ["Tesoura", "Papel", "Pedra"];
let [resta1, resta2] = linhas.map(Number);
const saldos = [];
for (const linha of linhas.slice(2, linhas.indexOf("0", 2))) {
  const [a, pede1, b, pede2, fator] = linha.split(" ");
  const [x, y] = [Math.min(pede1, resta1 + 1), Math.min(pede2, resta2 + 1)];
  resta1 -= x - 1;
  resta2 -= y - 1;
  if (a === b) saldos.push(Math.sign(x - y));
  else if (sinais[(sinais.indexOf(a) + 1) % 3] === b) saldos.push(y * fator > x ? -1 : 1);
  else saldos.push(x * fator > y ? 1 : -1);
}
const quantos = (saldo) => saldos.filter((s) => s === saldo).length;
console.log(`Vitórias do jogador 1: ${quantos(1)}\nVitórias do jogador 2: ${quantos(-1)}\nEmpates: ${quantos(0)}`);
