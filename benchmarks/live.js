// Notes when the page has painted each change to a sentence.
window.arrivals = [];
const Socket = window.WebSocket;
window.WebSocket = class extends Socket {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", ({ data }) => {
      if (!data.startsWith?.('["sentences"')) return;
      requestAnimationFrame(() => setTimeout(() => window.arrivals.push([Date.now(), JSON.parse(data)[1]])));
    });
  }
};
