// Starts the parts of the page. Each listens to the session, and keeps its own pane in step.

export default function ({ parentElement }) {
  const session = new Session(parentElement);
  for (const start of [header, transcript, queue, card, actions, playback, doubleClicks]) start(session);
  const onKey = shortcuts(session);
  window.addEventListener("keydown", onKey, true);
  session.listen();
  return () => {
    session.disconnect();
    window.removeEventListener("keydown", onKey, true);
  };
}
