// A student's source, coloured, with room for notes on its lines.
import type { Listing, Piece } from "../../grading/similarity/listing.ts";
import { sum } from "../../system/collections.ts";
import { reviewLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";

/** What a page adds to one line of a source. */
export interface Annotation {
  id?: string;
  classes?: string;
  /** The badge stands at the line's end. */
  badge?: Markup;
  below?: Markup[];
}

/** Annotations by the index of their line, which counts from 0 through all the files of a listing. */
export type Annotations = Map<number, Annotation>;

export function sourceMarkup({ files, cut }: Listing, annotations: Annotations): Markup {
  let lineIndex = 0;
  const blocks = files.map(({ path, lines }) => {
    const drawn = lines.map((pieces) => lineMarkup(pieces, annotations.get(lineIndex++)));
    return markup`<div class="file">${path}</div><div class="lines">${drawn}</div>`;
  });
  return markup`<div class="source" tabindex="0">${blocks}${cut && markup`<div class="file">${labels().cut}</div>`}</div>`;
}

/** The index of a file's line in the listing. Paths may start from different folders: `src/main.c` fits `main.c`. */
export function indexOfLine({ files }: Listing, file: string, line: number): number | undefined {
  const isSameFile = (path: string): boolean => `/${path}`.endsWith(`/${file}`) || file.endsWith(`/${path}`);
  const fileIndex = files.findIndex(({ path }) => isSameFile(path));
  if (line < 1 || line > (files[fileIndex]?.lines.length ?? 0)) return undefined;
  return sum(files.slice(0, fileIndex).map(({ lines }) => lines.length)) + line - 1;
}

function lineMarkup(pieces: Piece[], { id, classes, badge, below }: Annotation = {}): Markup {
  const attributes = [id && markup` id="${id}"`, classes && markup` class="${classes}"`];
  return markup`<p${attributes}><code>${pieces.map(pieceMarkup)}</code>${badge}</p>${below}\n`;
}

function pieceMarkup([kind, text]: Piece): Markup {
  // `markup` would spell out a tab, which in a source is only layout.
  const parts = text.split(/(\t)/).map((part) => (part === "\t" ? { source: part } : part));
  return kind === "code" || kind === "word" ? markup`${parts}` : markup`<span class="t-${kind}">${parts}</span>`;
}
