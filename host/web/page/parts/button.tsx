// A button, and a choice between a few things.

import type { ButtonHTMLAttributes, JSX } from "preact";

export function Button(props: ButtonHTMLAttributes<HTMLButtonElement>): JSX.Element {
  return <button type="button" {...props} />;
}

interface Choice {
  label: string;
  names: [off: string, on: string];
  value: boolean;
  onChoose: (value: boolean) => unknown;
}

export function Either({ label, names, value, onChoose }: Choice): JSX.Element {
  return (
    <fieldset class="either" aria-label={label}>
      {names.map((name, n) => (
        <Button key={name} aria-pressed={value === (n === 1)} onClick={() => onChoose(n === 1)}>
          {name}
        </Button>
      ))}
    </fieldset>
  );
}
