// Probes that benchmarks/desk.py puts in each page.

const desk = () => [...document.querySelectorAll("div")].find((node) => node.shadowRoot)?.shadowRoot;
const frame = () => new Promise(requestAnimationFrame);
const afterPaint = () => frame().then(() => new Promise((resolve) => setTimeout(resolve)));

window.deskPainted = () => Boolean(desk()?.querySelector("#said blockquote")) && afterPaint().then(() => true);

// A long event goes on filling in its far ends for a few seconds.
const filledIn = () =>
  desk().querySelectorAll(".sentence").length >=
  parseInt(desk().querySelector("#sentence-count").textContent.replace(",", ""), 10);

window.watchTranscript = async () => {
  while (!filledIn()) await new Promise((resolve) => setTimeout(resolve, 200));
  window.painted = [];
  if (window.watching) return;
  window.watching = true;
  new MutationObserver(async (changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    const rows = new Set(added.filter((node) => node.matches?.(".sentence")));
    await afterPaint();
    for (const _ of rows) window.painted.push(Date.now());
  }).observe(desk().querySelector("#transcript"), { childList: true, subtree: true });
};

window.scrollFrames = async () => {
  const times = [];
  for (let then = await frame(), step = 0; step < 200; step += 1) {
    desk().querySelector("#transcript").scrollTop -= 120;
    desk().querySelector("#claims").scrollTop += 120;
    const now = await frame();
    times.push(now - then);
    then = now;
  }
  return times;
};
