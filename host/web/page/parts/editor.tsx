// A text editor that underlines each failure and warning at its place.

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic, Report } from "../jobs.ts";
import { failures } from "./status.tsx";

interface Props {
  label: string;
  text: string;
  hint?: string;
  report: Report;
  onEdit: (text: string) => void;
}

/** Marks a change that the person did not type. */
const fromOutside = Annotation.define<boolean>();

function marks(doc: Text, notes: Diagnostic[], severity: Mark["severity"]): Mark[] {
  return notes.flatMap(({ place, message }) => {
    if (!place || place.line > doc.lines) return [];
    const line = doc.line(place.line);
    // The tools count characters, and the editor UTF-16 units.
    const before = [...line.text.slice(0, 2 * place.column)].slice(0, place.column - 1).join("");
    const word = line.text.slice(before.length).match(/^(\w+|.)/u)?.[0] ?? "";
    const from = line.from + before.length;
    return [{ from, to: from + word.length, severity, message }];
  });
}

export function Editor({ label, text, hint, report, onEdit }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);

  useLayoutEffect(() => {
    const extensions = [
      history(),
      keymap.of([...standardKeymap, ...historyKeymap]),
      lineNumbers(),
      placeholder(hint ?? ""),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      // The editor itself would insert a dropped file, whatever it is. The page opens it instead.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        const isTyped = !transactions.some((it) => it.annotation(fromOutside));
        if (docChanged && isTyped) onEdit(state.doc.toString());
      }),
    ];
    const view = new EditorView({ doc: text, extensions, parent: holder.current ?? undefined });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === text) return;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, annotations: fromOutside.of(true) });
  }, [text]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view) return;
    const errors = marks(view.state.doc, failures(report.error), "error");
    const warnings = marks(view.state.doc, report.warnings ?? [], "warning");
    view.dispatch(setDiagnostics(view.state, [...errors, ...warnings]));
  }, [report.error, report.warnings]);

  return <div class="editor" ref={holder} />;
}
