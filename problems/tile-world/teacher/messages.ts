// The checker's messages and hints, in English and in Portuguese.
import { quote } from "../streams.ts";

export interface Bilingual {
  en: string;
  pt: string;
}

/** Why the checker rejects a drawing. The hint quotes nothing of the case, since hidden cases show it too. */
export interface Rejection {
  message: Bilingual;
  hint: Bilingual;
}

export const HINTS = {
  size: {
    en: "Check the size: the first value is the number of rows, and the second the number of columns.",
    pt: "Verifique o tamanho: o primeiro valor é o número de linhas, e o segundo é o número de colunas.",
  },
  border: {
    en: "A border is one space and then, for each column, an em dash (U+2014, not a hyphen) and a space.",
    pt: "Uma borda é um espaço e depois, para cada coluna, um travessão (U+2014, não um hífen) e um espaço.",
  },
  row: {
    en: "A row is a | and then, for each cell, its character and a |.",
    pt: "Uma linha é um | e depois, para cada célula, o seu caractere e um |.",
  },
  cell: {
    en: "A cell is drawn as the character whose code is 0x20 plus the flags of its items.",
    pt: "Uma célula é desenhada com o caractere cujo código é 0x20 mais as flags dos seus itens.",
  },
  tooFewWithSeveral: {
    en: "One item seems to rule out the others. Test each item with an if of its own, with no else between them.",
    pt: "Parece que um item exclui os outros. Teste cada item com o seu próprio if, sem else entre eles.",
  },
  tooManyWithSeveral: {
    en: "One random number seems to decide several items. Draw a new one for each item.",
    pt: "Parece que um só número aleatório decide vários itens. Sorteie um novo para cada item.",
  },
  spread: {
    en: "The items are not spread over the whole map. Every cell needs its own draws.",
    pt: "Os itens não estão espalhados por todo o mapa. Cada célula precisa dos seus próprios sorteios.",
  },
  repeat: {
    en: "The map repeats itself. Create and seed the random generator once, before the loops.",
    pt: "O mapa tem partes repetidas. Crie o gerador aleatório e defina a semente uma só vez, antes de percorrer as células.",
  },
};

export function frequencyHint(item: Bilingual, probability: number): Bilingual {
  const percent = 100 * probability;
  return {
    en: `The frequency of ${item.en} is off. Check the probability: ${percent}% is ${probability}.`,
    pt: `A frequência de ${item.pt} está errada. Verifique a probabilidade: ${withDecimalComma(percent)}% é ${probability}.`,
  };
}

export function wrongHeight(lines: number, rows: number): Bilingual {
  return {
    en: `the drawing has ${lines} lines, expected ${rows} rows and 2 borders`,
    pt: `o número de linhas do desenho é ${lines}, mas devia ser ${rows} mais as 2 bordas`,
  };
}

export function wrongDashes(line: number, dashes: number, columns: number): Bilingual {
  return {
    en: `line ${line} has ${dashes} dashes, expected ${columns}`,
    pt: `o número de travessões da linha ${line} é ${dashes}, mas devia ser ${columns}`,
  };
}

export function wrongBorder(line: number, found: string, border: string): Bilingual {
  return {
    en: `line ${line} has ${quote(found)}, expected the border ${quote(border)}`,
    pt: `a linha ${line} tem ${quote(found)}, mas devia ter a borda ${quote(border)}`,
  };
}

export function wrongLength(line: number, length: number, expected: number): Bilingual {
  return {
    en: `line ${line} has ${length} characters, expected ${expected}`,
    pt: `o número de caracteres da linha ${line} é ${length}, mas devia ser ${expected}`,
  };
}

export function wrongCharacter(line: number, column: number, found: string, isWall: boolean): Bilingual {
  return {
    en: `line ${line}, column ${column} has ${quote(found)}, expected ${isWall ? '"|"' : 'a character from " " to "/"'}`,
    pt: `a linha ${line}, coluna ${column}, tem ${quote(found)}, mas devia ter ${isWall ? '"|"' : 'um caractere de " " a "/"'}`,
  };
}

export function wrongCount(feature: Bilingual, cells: number, expected: number): Bilingual {
  return {
    en: `${cells} cells hold ${feature.en}, expected about ${expected}`,
    pt: `o número de células com ${feature.pt} é ${cells}, mas devia ser cerca de ${expected}`,
  };
}

/** `where` names a part of the map, and is left out for the whole. */
export function wrongFrequency(
  feature: Bilingual,
  frequency: number,
  expected: number,
  where: Bilingual = { en: "", pt: "" },
): Bilingual {
  const [seen, wanted] = [(100 * frequency).toFixed(2), (100 * expected).toFixed(2)];
  const verb = feature.en.endsWith("s") ? "fill" : "fills";
  return {
    en: `${feature.en} ${verb} ${seen}% of the cells${where.en}, expected ${wanted}%`,
    pt: `há ${feature.pt} em ${withDecimalComma(seen)}% das células${where.pt}, mas devia haver em ${withDecimalComma(wanted)}%`,
  };
}

export function partOfMap(top: number, bottom: number, left: number, right: number): Bilingual {
  return {
    en: ` in rows ${top} to ${bottom}, columns ${left} to ${right}`,
    pt: ` das linhas ${top} a ${bottom}, colunas ${left} a ${right}`,
  };
}

export function mapRepeats(feature: Bilingual, pairs: number, distance: number, most: number): Bilingual {
  return {
    en: `the map repeats: ${pairs} cells with ${feature.en} have the same ${distance} cells later, expected at most ${most}`,
    pt: `o mapa tem repetições: ${pairs} células com ${feature.pt} têm o mesmo ${distance} células depois, mas deviam ser no máximo ${most}`,
  };
}

function withDecimalComma(number: number | string): string {
  return String(number).replace(".", ",");
}
