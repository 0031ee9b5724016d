// Links that leave the workbench open behind them.

import type { ComponentChildren, JSX } from "preact";

export function Link({ to, children }: { to: string; children: ComponentChildren }): JSX.Element {
  return (
    <a href={to} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** A page of `docs`, which is served beside the workbench. */
export function Manual(props: { page: string; children: ComponentChildren }): JSX.Element {
  return <Link to={`manual/${props.page}.html`}>{props.children}</Link>;
}
