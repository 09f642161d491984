import { useTitle } from "./useTitle.js";

export function NotFound({ title, children }: { title: string; children: string }) {
  useTitle(title);
  return (
    <div class="page empty">
      <h1>{title}</h1>
      <p>{children}</p>
      <a href="#/">See all papers and entities</a>
    </div>
  );
}
