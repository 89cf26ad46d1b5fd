// Plays a stored event back in this browser alone, by hiding what has not been said yet.

import { clock } from "../common/format.js";

/** @import { Answers } from "../common/messages.js" */
/** @import { Session } from "./session.js" */

const TICK_MILLISECONDS = 100;

/** @param {Session} session */
export function startPlayback(session) {
  const [bar, seek, play] = [session.byId("playback"), session.byId("seek"), session.byId("play")];
  /** @type {Answers["/api/schedule"]} */
  let schedule = [];
  let position = 0;
  let length = 0;
  let timer = 0;

  /** @param {number} seq */
  function setCutoff(seq) {
    if (seq === session.cutoff) return;
    session.cutoff = seq;
    session.emit("cutoff");
  }

  /** @param {number} seconds */
  function moveTo(seconds) {
    position = Math.min(seconds, length);
    seek.value = String(position);
    session.byId("position").textContent = `${clock(position)} / ${clock(length)}`;
    setCutoff(schedule.findLast(([due]) => due <= position)?.[1] ?? 0);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(timer);
    play.textContent = playing ? "Pause" : "Play";
    play.onclick = () => setPlaying(!playing);
    if (!playing) return;
    if (position >= length) moveTo(0);
    let then = performance.now();
    timer = setInterval(() => {
      const now = performance.now();
      moveTo(position + ((now - then) / 1000) * Number(session.byId("speed").value));
      then = now;
      if (position >= length) setPlaying(false);
    }, TICK_MILLISECONDS);
  }

  session.byId("replay").onclick = async () => {
    schedule = (await session.request("/api/schedule")) ?? [];
    const last = schedule.at(-1);
    if (!last) return;
    length = Math.ceil(last[0]);
    seek.max = String(length);
    bar.hidden = false;
    moveTo(0);
    setPlaying(true);
  };
  seek.oninput = () => moveTo(Number(seek.value));
  session.byId("leave-replay").onclick = () => {
    setPlaying(false);
    bar.hidden = true;
    setCutoff(Infinity);
  };
}
