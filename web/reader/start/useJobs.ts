import { useEffect, useState } from "preact/hooks";
import { KeyDeclined, request } from "../api/request.js";
import { useQuery, type Load } from "../api/useLoad.js";
import { messageOf } from "../format.js";
import { CANCEL, INGEST, JOBS, RETRY, type Job, type Jobs, type Outcome, type PaperInput } from "./queries.js";

const POLL_MS = { busy: 600, idle: 5000 };
const SHOWN_AT_FIRST = 3;
const LARGEST_PAGE = 500;

/** Something that the server would not do. It has no job to carry the reason. */
export interface Refusal {
  readonly label: string;
  readonly message: string;
}

export interface JobDesk {
  readonly load: Load<Jobs>;
  readonly refusals: readonly Refusal[];
  /** The name of what is being uploaded. */
  readonly sending: string | null;
  readonly send: (papers: readonly (File | string)[]) => void;
  readonly cancel: (job: Job) => void;
  readonly retry: (job: Job) => void;
  readonly showOlder?: () => void;
}

/** Follows jobs by polling their list: one request however many there are, whoever sent them. */
export function useJobs(): JobDesk {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const [refusals, setRefusals] = useState<readonly Refusal[]>([]);
  const [sending, setSending] = useState<string | null>(null);
  const load = useQuery(JOBS, { first: Math.min(shown, LARGEST_PAGE) });

  const { data, loading, error } = load;
  useEffect(() => {
    if (loading || error || !data) return;
    const isBusy = data.running.nodes.length + data.queued.totalCount > 0;
    const timer = setInterval(
      () => {
        if (!document.hidden) load.reload();
      },
      isBusy ? POLL_MS.busy : POLL_MS.idle,
    );
    return () => {
      clearInterval(timer);
    };
  }, [data, loading, error]);

  /** Runs a mutation and lists any refusal. Returns whether another is worth trying. */
  async function attempt(label: string, mutate: () => Promise<Outcome>): Promise<boolean> {
    const refuse = (message: string): void => {
      setRefusals((earlier) => [...earlier, { label, message }]);
    };
    try {
      for (const { message } of (await mutate()).outcome.userErrors) refuse(message);
      load.reload();
      return true;
    } catch (error) {
      refuse(messageOf(error));
      return !(error instanceof KeyDeclined);
    }
  }

  // One at a time, so that a folder of PDFs is never in memory at once.
  async function sendEach(papers: readonly (File | string)[]): Promise<void> {
    setRefusals([]);
    setShown((before) => Math.max(before, papers.length));
    for (const paper of papers) {
      const label = typeof paper === "string" ? paper : paper.name;
      setSending(label);
      if (!(await attempt(label, async () => request(INGEST, { input: await inputOf(paper) })))) break;
    }
    setSending(null);
  }

  const hasOlder = shown < Math.min(data?.latest.totalCount ?? 0, LARGEST_PAGE);
  return {
    load,
    refusals,
    sending,
    send: (papers) => void sendEach(papers),
    cancel: ({ id, label }) => void attempt(label, () => request(CANCEL, { id })),
    retry: ({ id, label }) => void attempt(label, () => request(RETRY, { id })),
    showOlder: hasOlder
      ? () => {
          setShown(shown + 20);
        }
      : undefined,
  };
}

function inputOf(paper: File | string): Promise<PaperInput> {
  if (typeof paper === "string") return Promise.resolve({ identifier: paper });
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve({ filename: paper.name, base64: (reader.result as string).split(";base64,")[1] ?? "" });
    };
    reader.onerror = () => {
      reject(new Error("It cannot be read. If it is a folder, drop the files in it."));
    };
    reader.readAsDataURL(paper);
  });
}
