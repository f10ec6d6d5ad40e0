// The code editor, which also shows a program's source to the stepper.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export interface Editor {
  /** Shows another text, with a history of its own. */
  show(text: string): void;
  /** Colours these lines until the next edit. */
  mark(lines: number[]): void;
  /** Scrolls the editor, and not the page, to a line. */
  reveal(line: number): void;
  moveCursor(line: number): void;
}

interface EditorOptions {
  language: Extension;
  label: string;
  /** An editor without this is read-only. */
  onEdit?(text: string): void;
}

const markLines = StateEffect.define<number[]>();
const MARKED = Decoration.line({ class: "marked" });

const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const lines = effects.find((effect) => effect.is(markLines))?.value as number[] | undefined;
    if (!lines) return docChanged ? Decoration.none : marks;
    const existing = lines.filter((line) => line <= newDoc.lines);
    return Decoration.set(
      existing.map((line) => MARKED.range(newDoc.line(line).from)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function openEditor(parent: Element, { language, label, onEdit }: EditorOptions): Editor {
  const editing = [
    history(),
    indentOnInput(),
    bracketMatching(),
    // Ctrl+Enter belongs to the page, which checks the program.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, indentWithTab]),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit?.(state.doc.toString())),
    // A dropped file belongs to the page too.
    EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
  ];
  const extensions = [
    language,
    lineNumbers(),
    indentUnit.of("    "),
    syntaxHighlighting(classHighlighter),
    markedLines,
    EditorView.contentAttributes.of({ "aria-label": label }),
    onEdit ? editing : EditorState.readOnly.of(true),
  ];
  const view = new EditorView({ parent });
  const startOf = (line: number): number => view.state.doc.line(Math.min(line, view.state.doc.lines)).from;
  return {
    show: (doc) => view.setState(EditorState.create({ doc, extensions })),
    mark: (lines) => view.dispatch({ effects: markLines.of(lines) }),
    reveal(line) {
      view.scrollDOM.scrollTop = view.lineBlockAt(startOf(line)).top - view.scrollDOM.clientHeight / 2;
    },
    moveCursor(line) {
      view.dispatch({ selection: { anchor: startOf(line) }, scrollIntoView: true });
      view.focus();
    },
  };
}
