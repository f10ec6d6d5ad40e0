// Why an upload has no program to judge, or leaves in doubt which one is meant.
import { shortList } from "./grammar.ts";

const en = {
  "no-file": "no file was sent",
  "empty-zip": "the zip holds no file",
  "empty-attempt": ({ earlier }: { earlier: string[] }): string =>
    `the latest attempt has no file; earlier ones have ${shortList(earlier)}`,
  "only-hidden": ({ paths }: { paths: string[] }): string =>
    `there is nothing outside ${shortList(paths)}, which is passed over`,
  "no-source": ({ extensions, names }: { extensions: string; names: string[] }): string =>
    `no source file (${extensions}) among ${shortList(names)}`,
  "named-missing": ({ named, names }: { named: string; names: string[] }): string =>
    `overrides.csv names ${named}, which is not a source file among ${shortList(names)}`,
  "several-programs": ({ paths }: { paths: string[] }): string =>
    `more than one file could be the program: ${shortList(paths)}`,
  disguised: ({ path }: { path: string }): string => `${path} is a document or an archive, not source code`,
  "unsafe-path": ({ path, fault }: { path: string; fault: "outside" | "nul" | "link" }): string =>
    ({
      outside: `refused: ${path} points outside the submission`,
      nul: `refused: the name ${path} holds a NUL character`,
      link: `refused: ${path} is a link or a special file`,
    })[fault],
  "too-much": ({ of, most }: { of: "files" | "megabytes" | "nesting"; most: number }): string =>
    ({
      files: `refused: more than ${most} files`,
      megabytes: `refused: it unpacks to more than ${most} MB`,
      nesting: `refused: zips nested more than ${most} deep`,
    })[of],
  "source-too-large": ({ path, mb }: { path: string; mb: number }): string =>
    `refused: ${path} is larger than ${mb} MB`,
  unreadable: ({ path, detail }: { path: string; detail: string }): string => `${path} cannot be read: ${detail}`,
  "name-clash": ({ name }: { name: string }): string => `two different files are both called ${name}`,
  // The zero may come from our choice of file: `unopened` may hold the program, or else no file fitted `--entry`.
  "doubtful-zero": ({ program, unopened }: { program: string; unopened?: string }): string =>
    `${unopened ? `${unopened} cannot be opened` : "no file fits --entry"}, and ${program} passes nothing`,
  // `program` passes nothing, and another of the student's files does better or was not tried.
  "other-program": ({ program, other }: { program: string; other: string }): string =>
    `${program} passes nothing, but ${other} may be the program`,
  // `program` passes some cases, and `other` does better, was not tried or cannot be run.
  "better-program": ({ program, other }: { program: string; other: string }): string =>
    `${program} does not pass everything, and ${other} may hold a better program`,
  "other-version": ({ used, other }: { used: string; other: string }): string =>
    `${used} and ${other} look like two versions of one file, and the score may depend on which is used`,
  "missing-helper": ({ used, other }: { used: string; other: string }): string =>
    `${used} was not sent, and the program scores more with ${other} in its place`,
  "other-exercise": ({ path }: { path: string }): string => `${path} is named for another exercise`,
  "not-sent": "not sent",
  "may-be-stray": ({ paths }: { paths: string[] }): string =>
    `no file has this exercise's name, but it may be in ${shortList(paths)}`,
  "sent-earlier": ({ path }: { path: string }): string =>
    `the latest attempt does not have it, but an earlier one has ${path}`,
};

const pt: typeof en = {
  "no-file": "nenhum arquivo foi enviado",
  "empty-zip": "o zip não tem nenhum arquivo",
  "empty-attempt": ({ earlier }) =>
    `a última tentativa não tem nenhum arquivo; as anteriores têm ${shortList(earlier)}`,
  "only-hidden": ({ paths }) => `não há nada fora de ${shortList(paths)}, que é ignorado`,
  "no-source": ({ extensions, names }) => `não há código-fonte (${extensions}) em ${shortList(names)}`,
  "named-missing": ({ named, names }) =>
    `overrides.csv indica ${named}, que não é um arquivo de código-fonte entre ${shortList(names)}`,
  "several-programs": ({ paths }) => `mais de um arquivo pode ser o programa: ${shortList(paths)}`,
  disguised: ({ path }) => `${path} é um documento ou um arquivo comprimido, não código-fonte`,
  "unsafe-path": ({ path, fault }) =>
    ({
      outside: `entrega recusada: ${path} aponta para fora dela`,
      nul: `entrega recusada: o nome ${path} tem um caractere NUL`,
      link: `entrega recusada: ${path} é um link ou um arquivo especial`,
    })[fault],
  "too-much": ({ of, most }) =>
    ({
      files: `entrega recusada: tem mais de ${most} arquivos`,
      megabytes: `entrega recusada: ocupa mais de ${most} MB depois de extraída`,
      nesting: `entrega recusada: tem mais de ${most} níveis de zips dentro de zips`,
    })[of],
  "source-too-large": ({ path, mb }) => `entrega recusada: ${path} tem mais de ${mb} MB`,
  unreadable: ({ path, detail }) => `não foi possível ler ${path}: ${detail}`,
  "name-clash": ({ name }) => `há dois arquivos diferentes com o nome ${name}`,
  "doubtful-zero": ({ program, unopened }) =>
    `${unopened ? `não foi possível abrir ${unopened}` : "nenhum arquivo corresponde a --entry"}, e ${program} não passa em nenhum caso`,
  "other-program": ({ program, other }) => `${program} não passa em nenhum caso, mas ${other} pode ser o programa`,
  "better-program": ({ program, other }) =>
    `${program} não passa em todos os casos, e ${other} pode ter um programa melhor`,
  "other-version": ({ used, other }) =>
    `${used} e ${other} parecem duas versões do mesmo arquivo, e a pontuação pode depender da que for usada`,
  "missing-helper": ({ used, other }) =>
    `${used} não foi enviado, e o programa tem mais pontos com ${other} no seu lugar`,
  "other-exercise": ({ path }) => `${path} tem o nome de outro exercício`,
  "not-sent": "não foi enviado",
  "may-be-stray": ({ paths }) => `nenhum arquivo tem o nome deste exercício, mas ele pode estar em ${shortList(paths)}`,
  "sent-earlier": ({ path }) => `não está na última tentativa, mas uma anterior tem ${path}`,
};

export const UPLOAD_MESSAGES = { en, pt };
