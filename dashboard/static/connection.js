// A live feed from the server, which says `alive` every second. A frozen server or a cut cable
// closes nothing, so silence counts as a loss. Each connection starts with everything there is.

const SILENCE_MILLISECONDS = 4000;
const OPENING_MILLISECONDS = 30000; // A long event can be slow to arrive.
const RETRY_MILLISECONDS = 500;

// `hear` gets each message, and `connected` each change of state. Returns a function that stops it.
function connect(path, hear, connected) {
  let socket, timer, live, stopped;

  function open() {
    socket = new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      const [kind, content] = JSON.parse(data);
      if (kind === "alive") socket.send("");
      if (kind === "alive" && !live) connected((live = true));
      after(live ? SILENCE_MILLISECONDS : OPENING_MILLISECONDS, lose);
      hear(kind, content);
    };
    after(2 * SILENCE_MILLISECONDS, lose);
  }

  function close() {
    clearTimeout(timer);
    Object.assign(socket, { onclose: null, onmessage: null }).close();
  }

  function lose() {
    close();
    connected((live = false));
    after(RETRY_MILLISECONDS, reopen);
  }

  // Browsers wait longer after each WebSocket that fails, so a plain request tries the way first.
  async function reopen() {
    const request = new AbortController();
    after(SILENCE_MILLISECONDS, () => request.abort());
    const options = { cache: "no-store", signal: request.signal };
    const answers = await fetch("/_stcore/health", options).then(({ status }) => status < 500, () => false);
    if (stopped) return;
    if (answers) open();
    else after(RETRY_MILLISECONDS, reopen);
  }

  function after(milliseconds, job) {
    clearTimeout(timer);
    timer = setTimeout(job, milliseconds);
  }

  open();
  return () => close((stopped = true));
}
