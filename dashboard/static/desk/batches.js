// Spreads a long job over several frames, so that a long event opens at once.

const ITEMS_PER_BATCH = 150;
const PAUSE_MILLISECONDS = 30;

/**
 * @template Item
 * @param {(item: Item) => void} job
 * @param {() => void} [afterBatch]
 * @returns {(items: Item[]) => void} A function that adds items, ahead of those that still wait.
 */
export function inBatches(job, afterBatch) {
  /** @type {Set<Item>} */
  let waiting = new Set();
  let timer = 0;

  function runBatch() {
    clearTimeout(timer);
    let left = ITEMS_PER_BATCH;
    for (const item of waiting) {
      if (left-- === 0) break;
      waiting.delete(item);
      job(item);
    }
    afterBatch?.();
    if (waiting.size > 0) timer = setTimeout(runBatch, PAUSE_MILLISECONDS);
  }

  return (items) => {
    waiting = new Set([...items, ...waiting]);
    runBatch();
  };
}
