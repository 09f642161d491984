import { useState } from "preact/hooks";
import { apiKey, setKey } from "../api/key.js";
import { useStore } from "../store.js";
import { QueryDialog } from "./QueryDialog.js";

export function Header() {
  const [showsQuery, setShowsQuery] = useState(false);
  const key = useStore(apiKey);
  return (
    <header class="masthead">
      <a class="brand" href="#/">
        <img src="/icon.svg" alt="" width={24} height={24} />
        Throughline
      </a>
      <nav aria-label="Tools">
        {key !== null && (
          <button
            class="quiet"
            onClick={() => {
              setKey(null);
              location.reload();
            }}
          >
            Forget key
          </button>
        )}
        <button
          class="quiet"
          onClick={() => {
            setShowsQuery(true);
          }}
        >
          Show query
        </button>
        <a class="quiet wide-only" href="/graphql" target="_blank">
          GraphiQL
        </a>
      </nav>
      {showsQuery && (
        <QueryDialog
          onClose={() => {
            setShowsQuery(false);
          }}
        />
      )}
    </header>
  );
}
