import type { StartRoute } from "../route.js";
import { useTitle } from "../shell/useTitle.js";
import { AddPapers } from "./AddPapers.js";
import { JobList } from "./JobList.js";
import { Library } from "./Library.js";
import { useJobs } from "./useJobs.js";

export function StartView({ route }: { route: StartRoute }) {
  useTitle();
  const desk = useJobs();
  return (
    <div class="page start">
      <div class="welcome">
        <h1>Follow anything through a paper</h1>
        <p>
          Throughline finds every mention of what a paper is about, whether it says <mark>Pax6</mark>,{" "}
          <mark>the gene</mark> or just <mark>it</mark>, and links them across your papers.
        </p>
      </div>
      <AddPapers send={desk.send} />
      <JobList desk={desk} />
      <Library route={route} revision={desk.load.data?.done.totalCount ?? 0} />
    </div>
  );
}
