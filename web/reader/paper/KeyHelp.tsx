const KEYS = [
  [["k", "j"], "Step through the chain"],
  [["p", "n"], "Step through all mentions"],
  [["[", "]"], "Step through the chains"],
  [["a"], "Go to the antecedent"],
  [["e"], "Go to the entity"],
  [["r"], "Resolved text"],
  [["Esc"], "Clear the choice"],
] as const;

export function KeyHelp() {
  return (
    <section class="keys" aria-label="Keys">
      <h2>Keys</h2>
      <dl>
        {KEYS.map(([keys, action]) => (
          <div key={action}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
