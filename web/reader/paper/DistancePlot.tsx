import { classes, count, number, width } from "../format.js";
import type { Chain } from "./linkMentions.js";
import type { DistanceBin } from "./queries.js";

const labelOf = ({ from, to }: DistanceBin): string =>
  to === null ? `${from}+` : from === to ? `${from}` : `${from}–${to}`;

/** The paper's links by length, with the chosen chain's share of each bar. */
export function DistancePlot({ bins, chain }: { bins: readonly DistanceBin[]; chain: Chain | undefined }) {
  const most = Math.max(1, ...bins.map((bin) => bin.count));
  const total = bins.reduce((sum, bin) => sum + bin.count, 0);
  const distances = chain?.mentions.flatMap((mention) => mention.sentenceDistance ?? []) ?? [];
  return (
    <section class="plot" aria-label="Sentence distances">
      <h2>Sentence distances</h2>
      <p class="note">How far back the antecedent is, for {count(total, "link")}</p>
      <table class={classes(chain && "compared", chain?.colour)}>
        <tbody>
          {bins.map((bin) => {
            const own = distances.filter((distance) => distance >= bin.from && distance <= (bin.to ?? Infinity)).length;
            return (
              <tr key={bin.from}>
                <th scope="row">{labelOf(bin)}</th>
                <td>
                  <span class="bar" aria-hidden="true">
                    <span style={{ width: width(own / most) }} />
                    <span class="rest" style={{ width: width((bin.count - own) / most) }} />
                  </span>
                </td>
                <td>
                  {own > 0 && (
                    <>
                      <b>{number(own)}</b> of{" "}
                    </>
                  )}
                  {number(bin.count)}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
