import type { Listing, Piece } from "../../grading/similarity/listing.ts";
import { sum } from "../../system/collections.ts";
import { reviewLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../markup.ts";

/** What a page adds to one line of a source. */
export interface Annotation {
  id?: string;
  classes?: string;
  /** Goes at the line's end. */
  badge?: Markup;
  below?: Markup[];
}

/** The annotations are by line, counted from 0 through all the files. */
export function sourceMarkup({ files, cut }: Listing, annotations: Map<number, Annotation>): Markup {
  let passed = 0;
  const blocks = files.map(({ path, lines }) => {
    const drawn = lines.map((pieces) => lineMarkup(pieces, annotations.get(passed++)));
    return markup`<div class="file">${path}</div><div class="lines">${drawn}</div>`;
  });
  return markup`<div class="source" tabindex="0">${blocks}${cut && markup`<div class="file">${labels().cut}</div>`}</div>`;
}

/** Where a line of a file lies in the listing. Either path may start from a folder further up than the other. */
export function indexOfLine({ files }: Listing, file: string, line: number): number | undefined {
  const isSame = (path: string): boolean => `/${path}`.endsWith(`/${file}`) || file.endsWith(`/${path}`);
  const at = files.findIndex(({ path }) => isSame(path));
  if (line < 1 || line > (files[at]?.lines.length ?? 0)) return undefined;
  return sum(files.slice(0, at).map(({ lines }) => lines.length)) + line - 1;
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
