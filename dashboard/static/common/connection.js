// A live feed from the server, which says `alive` every second. A frozen server or a cut cable
// closes nothing, so silence counts as a loss. Each connection starts with everything there is.

/** @import { DeskMessage, OverlayMessage } from "./messages.js" */

export const SILENCE_MILLISECONDS = 4000;
export const RETRY_MILLISECONDS = 500;
const OPENING_MILLISECONDS = 30000; // A long event can be slow to arrive.

/**
 * @template {DeskMessage | OverlayMessage} Message
 * @param {string} path
 * @param {(message: Message) => void} onMessage
 * @param {(connected: boolean) => void} onStateChange
 * @returns {() => void} A function that disconnects for good.
 */
export function connect(path, onMessage, onStateChange) {
  /** @type {WebSocket} */
  let socket;
  let timer = 0;
  let connected = false;
  let stopped = false;

  function open() {
    socket = new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));
    socket.onclose = onLost;
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      if (message[0] === "alive") {
        socket.send("");
        if (!connected) setConnected(true);
      }
      setTimer(connected ? SILENCE_MILLISECONDS : OPENING_MILLISECONDS, onLost);
      onMessage(message);
    };
    setTimer(2 * SILENCE_MILLISECONDS, onLost);
  }

  function close() {
    clearTimeout(timer);
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
  }

  function onLost() {
    close();
    setConnected(false);
    setTimer(RETRY_MILLISECONDS, reopen);
  }

  // Browsers wait longer after each WebSocket that fails, so a plain request tries the way first.
  async function reopen() {
    const request = new AbortController();
    setTimer(SILENCE_MILLISECONDS, () => request.abort());
    const answer = await fetch("/_stcore/health", { cache: "no-store", signal: request.signal }).catch(() => null);
    if (stopped) return;
    if (answer && answer.status < 500) open();
    else setTimer(RETRY_MILLISECONDS, reopen);
  }

  /** @param {boolean} state */
  function setConnected(state) {
    connected = state;
    onStateChange(state);
  }

  /**
   * There is one timer, so this cancels whatever was waiting.
   * @param {number} milliseconds
   * @param {() => unknown} job
   */
  function setTimer(milliseconds, job) {
    clearTimeout(timer);
    timer = setTimeout(job, milliseconds);
  }

  open();
  return () => {
    stopped = true;
    close();
  };
}
