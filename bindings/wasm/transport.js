// The page's way to its room when there is no server. It takes the place of the page's own transport.js.

/** @import { OnReply, Request, Room } from "./fivefold.js" */
import { open } from "./fivefold.js";

const RESTART_MS = 2000;

export const hasServer = /** @type {boolean} */ (false);

/** @type {Room | undefined} */
let room;
let hasAskedToPersist = false;

/** @param {OnReply} onReply @param {(why?: string) => void} onDrop */
export function connect(onReply, onDrop) {
  /** @param {Error} cause */
  const onFailure = (cause) => {
    onDrop(cause.message);
    setTimeout(() => connect(onReply, onDrop), RESTART_MS);
  };
  // The first visit fetched its catalogue before there was a worker to keep it.
  navigator.serviceWorker?.ready.then(({ active }) =>
    active?.postMessage(`locales/${document.documentElement.lang}.ftl`),
  );
  room = open(onReply, { keep: true, onFailure });
}

/** @param {Request} request @param {ArrayBuffer} [file] */
export function send(request, file) {
  // Otherwise a browser that runs short of space may clear the games. Some ask the player first,
  // so this waits until there is something to keep.
  if (!hasAskedToPersist && (file || ["move", "edit"].includes(request.type))) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
  room?.send(request, file);
}

// Browsers offer this only over HTTPS and on localhost.
navigator.serviceWorker?.register(new URL("offline.js", import.meta.url));
