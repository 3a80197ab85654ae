// The WebSocket, which comes back by itself when it drops.

/** @import { Reply, Request } from "./messages.js" */

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4000;

/** @type {WebSocket | undefined} */
let socket;

/** @param {(reply: Reply) => void} onReply @param {() => void} onDrop */
export function connect(onReply, onDrop, wait = FIRST_WAIT_MS) {
  const url = new URL("ws", location.href);
  url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  socket = new WebSocket(url);
  socket.onmessage = (event) => {
    /** @type {Reply} */
    const reply = JSON.parse(event.data);
    if (reply.type === "hello") wait = FIRST_WAIT_MS;
    onReply(reply);
  };
  socket.onclose = () => {
    onDrop();
    setTimeout(() => connect(onReply, onDrop, Math.min(2 * wait, LONGEST_WAIT_MS)), wait);
  };
}

/** Without a connection a message is dropped: it may not suit the game by the time one is back.
 * @param {string | ArrayBuffer} message */
function transmit(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message);
}

/** @param {Request} request */
export const send = (request) => transmit(JSON.stringify(request));

/** Opens a file for study. The server tells its format and encoding. @param {ArrayBuffer} bytes */
export const sendFile = (bytes) => transmit(bytes);
