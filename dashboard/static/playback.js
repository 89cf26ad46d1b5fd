// Plays a stored event back in this browser alone, by hiding what has not been said yet.

const TICK_MILLISECONDS = 100;

function playback(session) {
  const [bar, seek, play] = ["playback", "seek", "play"].map((id) => session.part(id));
  let schedule = []; // For each sentence, when it is due and its `seq`.
  let position = 0;
  let timer;

  function cut(seq) {
    if (seq !== session.cutoff) session.emit("cutoff", (session.cutoff = seq));
  }

  function moveTo(seconds) {
    seek.value = position = Math.min(seconds, Number(seek.max));
    session.part("position").textContent = `${clock(position)} / ${clock(seek.max)}`;
    cut(schedule.findLast(([due]) => due <= position)?.[1] ?? 0);
  }

  function setPlaying(playing) {
    clearInterval(timer);
    play.textContent = playing ? "Pause" : "Play";
    play.onclick = () => setPlaying(!playing);
    if (!playing) return;
    if (position >= Number(seek.max)) moveTo(0);
    let then = performance.now();
    timer = setInterval(() => {
      const elapsed = -(then - (then = performance.now())) / 1000;
      moveTo(position + elapsed * session.part("speed").value);
      if (position >= Number(seek.max)) setPlaying(false);
    }, TICK_MILLISECONDS);
  }

  session.part("replay").onclick = async () => {
    schedule = (await session.ask("/api/schedule")) ?? [];
    if (schedule.length === 0) return;
    seek.max = Math.ceil(schedule.at(-1)[0]);
    bar.hidden = false;
    moveTo(0);
    setPlaying(true);
  };
  seek.oninput = () => moveTo(Number(seek.value));
  session.part("leave-replay").onclick = () => {
    setPlaying(false);
    bar.hidden = true;
    cut(Infinity);
  };
}
