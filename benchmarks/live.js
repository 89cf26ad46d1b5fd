// Notes when the page has painted each change to a sentence.
window.arrivals = [];
const Feed = window.EventSource;
window.EventSource = class extends Feed {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("sentences", ({ data }) =>
      requestAnimationFrame(() => setTimeout(() => window.arrivals.push([Date.now(), JSON.parse(data)]))),
    );
  }
};
