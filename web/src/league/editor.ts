// CodeMirror. It is a script of its own, which only those who open some code have to load.
import { indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";

const LANGUAGES: [RegExp, () => Extension][] = [
  [/\.py$/i, python],
  [/\.(cpp|cc|cxx|hpp|h)$/i, cpp],
  [/\.([cm]?js|json)$/i, javascript],
  [/\.java$/i, java],
];

const A_DAY_MS = 86_400_000;

/** Tab indents only once the user has clicked or typed here, so that one who tabs through the page gets through. */
const tabPassesThrough = EditorView.domEventObservers({
  focus: (_, view) => view.setTabFocusMode(A_DAY_MS),
  click: (_, view) => view.setTabFocusMode(false),
  // Also when Esc closes a list of completions, after which CodeMirror would want another.
  keydown: (event, view) => event.key === "Escape" && view.setTabFocusMode(A_DAY_MS),
});

export class Editor {
  /** Without it, the code can only be read. */
  onChange?: (text: string) => void;
  private readonly view: EditorView;
  /** Of the files that are not on show, so that each keeps its cursor and what can be undone. */
  private readonly states = new Map<string, EditorState>();
  private path = "";

  constructor(parent: HTMLElement) {
    this.view = new EditorView({ parent });
  }

  show(path: string, text: string): void {
    if (path === this.path) return;
    this.states.set(this.path, this.view.state);
    this.path = path;
    const earlier = this.states.get(path);
    this.view.setState(earlier?.doc.toString() === text ? earlier : this.stateOf(path, text));
  }

  /** Marks a line, unless it no longer reads `source`. Without a fault, it clears the mark. */
  mark(fault: { line: number; source: string; message: string } | undefined, goThere: boolean): void {
    const { state } = this.view;
    const line = fault && fault.line <= state.doc.lines ? state.doc.line(fault.line) : undefined;
    if (!fault || line?.text.trim() !== fault.source.trim()) {
      this.view.dispatch(setDiagnostics(state, []));
      return;
    }
    const from = line.to - line.text.trimStart().length;
    this.view.dispatch(
      setDiagnostics(state, [{ from, to: line.to, severity: "error", message: fault.message }]),
      goThere
        ? { selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) }
        : {},
    );
  }

  dispose(): void {
    this.view.destroy();
  }

  private stateOf(path: string, doc: string): EditorState {
    return EditorState.create({
      doc,
      extensions: [
        basicSetup,
        lintGutter(),
        EditorView.lineWrapping,
        LANGUAGES.find(([pattern]) => pattern.test(path))?.[1]() ?? [],
        indentUnit.of(doc.match(/^(\t| {2}| {4})\w/m)?.[1] ?? "    "),
        this.onChange ? [keymap.of([indentWithTab]), tabPassesThrough] : EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({
          "aria-label": `Code of ${path}`,
          "aria-describedby": "editor-keys",
        }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && this.onChange?.(state.doc.toString()),
        ),
      ],
    });
  }
}
