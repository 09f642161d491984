import { keyQuestion } from "../api/key.js";
import { useStore } from "../store.js";
import { Dialog } from "./Dialog.js";

export function KeyDialog() {
  const question = useStore(keyQuestion);
  if (!question) return null;
  return (
    <Dialog
      title="API key"
      onClose={() => {
        question.answer(null);
      }}
    >
      <p>{question.reason}</p>
      <form
        class="field-row"
        onSubmit={(event) => {
          event.preventDefault();
          question.answer((new FormData(event.currentTarget).get("key") as string).trim());
        }}
      >
        {/* A header can hold no other characters. */}
        <input name="key" type="password" aria-label="Key" pattern="[ -~]+" autocomplete="off" required autofocus />
        <button class="primary">Use key</button>
      </form>
      <p class="note">It is kept until you close this tab.</p>
    </Dialog>
  );
}
