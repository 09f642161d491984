import { useState } from "preact/hooks";
import { classes } from "../format.js";
import { useFileDrop } from "./useFileDrop.js";
import type { JobDesk } from "./useJobs.js";

export function AddPapers({ send }: Pick<JobDesk, "send">) {
  const [typed, setTyped] = useState("");
  const isOver = useFileDrop(send);
  return (
    <section class="add" aria-label="Add papers">
      <label class={classes("drop", isOver && "over")}>
        <input
          class="unseen"
          type="file"
          multiple
          onChange={({ currentTarget: input }) => {
            send([...(input.files ?? [])]);
            input.value = "";
          }}
        />
        <strong>
          Drop papers here, or <u>choose files</u>
        </strong>
        <span class="note">PDF, JATS, BioC, PubMed XML, TEI, Markdown or plain text</span>
      </label>
      <form
        class="field-row"
        onSubmit={(event) => {
          event.preventDefault();
          send(splitIdentifiers(typed));
          setTyped("");
        }}
      >
        <input
          aria-label="PMCID, PMID or DOI"
          placeholder="Or paste a PMCID, PMID or DOI"
          required
          spellcheck={false}
          value={typed}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
          }}
        />
        <button class="primary">Fetch</button>
      </form>
    </section>
  );
}

/** Spaces part ids, except after a prefix as in "PMID: 17963531". A comma may be part of a DOI. */
function splitIdentifiers(typed: string): string[] {
  return typed
    .replace(/\b(doi|pmid|pmcid|pmc|pubmed)(:?)\s+/gi, "$1:")
    .split(/[,;]?\s+/)
    .filter(Boolean);
}
