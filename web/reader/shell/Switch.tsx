interface Props {
  readonly on: boolean;
  readonly onChange: (on: boolean) => void;
  readonly children: string;
}

export function Switch({ on, onChange, children }: Props) {
  return (
    <button
      class="switch"
      role="switch"
      aria-checked={on}
      onClick={() => {
        onChange(!on);
      }}
    >
      {children}
    </button>
  );
}
