/** Characters that show as nothing, pass for a space, or steer a terminal. */
const HIDDEN = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
const ESCAPES: Record<string, string> = { "\t": "\\t", "\n": "\\n", "\r": "\\r" };

/** The text on one line, with every hidden character escaped. The result is safe in a terminal, in XML and in JSON. */
export function visible(text: string): string {
  return text.replace(HIDDEN, (character) => {
    const code = character.codePointAt(0) as number;
    const byte = strayByte(character) ?? (code < 0x80 ? code : undefined);
    return ESCAPES[character] ?? (byte === undefined ? `\\u{${hex(code, 4)}}` : `\\x${hex(byte, 2)}`);
  });
}

/** For names and notes in a page or a sheet: only what could break or disguise the text around it is escaped. */
export function harmless(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\p{Bidi_Control}]/gu, visible);
}

/** The line that `excerpt` puts in place of the lines that it leaves out. */
export const OMISSION = /^… (\d+) more lines$/gm;

/** The first and last lines of a text, each cut to a readable width and made visible. */
export function excerpt(text: string, head = 12, tail = 0): string {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const omitted = lines.length - head - tail;
  const kept =
    omitted > 1 ? [...lines.slice(0, head), `… ${omitted} more lines`, ...lines.slice(head + omitted)] : lines;
  return kept.map((line) => visible(shorten(line, 200).replace(/^\t+/, "    "))).join("\n");
}

/** The start of a text, on one line and with its hidden characters escaped. */
export function quotable(text: string, width = 200): string {
  return visible(shorten(text, width));
}

export function shorten(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** The byte that `decodeOutput` turned into this character, if it did. */
export function strayByte(character: string): number | undefined {
  return /^[\udc80-\udcff]$/u.test(character) ? character.charCodeAt(0) - 0xdc00 : undefined;
}

export function hex(value: number, digits: number): string {
  return value.toString(16).toUpperCase().padStart(digits, "0");
}
