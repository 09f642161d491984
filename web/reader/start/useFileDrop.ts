import { useEffect, useState } from "preact/hooks";

/** Takes files dropped anywhere on the page. Returns whether some are being held over it. */
export function useFileDrop(onDrop: (files: File[]) => void): boolean {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setIsOver(event.type === "dragover");
      if (event.type === "drop") onDrop([...event.dataTransfer.files]);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, follow, { signal: listening.signal });
    return () => {
      listening.abort();
    };
  }, [onDrop]);
  return isOver;
}
