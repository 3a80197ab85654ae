// The way to the rooms: a WebSocket, which comes back by itself when it drops or falls silent.
// The page without a server has another file of this name, with the same exports.

/** @import { Reply, Request } from "./messages.js" */

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3000;
const BEAT_MS = 1000;
/** After this many beats without a sign of life the connection counts as dead. */
const SILENT_BEATS = 4;
/** A large record comes as one message, with nothing in between. */
const SILENT_BEATS_IN_A_DOWNLOAD = 120;

export const hasServer = /** @type {boolean} */ (true);

/** @type {WebSocket | undefined} */
let socket;
let awaitsRecord = false;

/** A binary message is JSON, a zero byte, and a file.
 * @param {string | ArrayBuffer} data @returns {[Reply, Uint8Array<ArrayBuffer>?]} */
function decode(data) {
  if (typeof data === "string") return [JSON.parse(data)];
  const bytes = new Uint8Array(data);
  const end = bytes.indexOf(0);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes.subarray(end + 1)];
}

/** @param {(reply: Reply, file?: Uint8Array<ArrayBuffer>) => void} onReply @param {(why?: string) => void} onDrop */
export function connect(onReply, onDrop, wait = FIRST_WAIT_MS) {
  const url = new URL("ws", location.href);
  url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  const own = (socket = new WebSocket(url));
  let [silence, unsent] = [0, 0];
  const drop = () => {
    clearInterval(heart);
    own.onmessage = own.onclose = null;
    own.close();
    awaitsRecord = false;
    onDrop();
    setTimeout(() => connect(onReply, onDrop, Math.min(2 * wait, LONGEST_WAIT_MS)), wait);
  };
  const heart = setInterval(() => {
    // An upload that moves on is a sign of life too.
    silence = own.bufferedAmount < unsent ? 0 : silence + 1;
    unsent = own.bufferedAmount;
    if (silence > (awaitsRecord ? SILENT_BEATS_IN_A_DOWNLOAD : SILENT_BEATS)) drop();
    else if (silence === 2) send({ type: "ping" });
  }, BEAT_MS);
  own.binaryType = "arraybuffer";
  own.onclose = drop;
  own.onmessage = (event) => {
    const [reply, file] = decode(event.data);
    silence = 0;
    if (reply.type === "hello") wait = FIRST_WAIT_MS;
    if (reply.type === "record" || reply.type === "error") awaitsRecord = false;
    if (reply.type !== "pong") onReply(reply, file);
  };
}

/** Without a connection a message is dropped: it may not suit the game by the time one is back.
 * @param {Request} request @param {ArrayBuffer} [file] */
export function send(request, file) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  awaitsRecord ||= request.type === "save";
  socket.send(file ? new Blob([JSON.stringify(request), "\0", file]) : JSON.stringify(request));
}
