// Shows the card that the desk last approved. Out of touch, it shows nothing: it could not hear
// a retraction.

const SILENCE_MILLISECONDS = 4000;

function onAir({ text, speaker, rating, approved, sources, fictional }) {
  const cited = sources.map(({ publisher, published }) => `${publisher}, ${longDate(published)}`);
  const credit = [
    fictional && "Fictional demo",
    `Rated by our fact-check desk, ${longDate(approved)}`,
    cited.length > 0 && `Source: ${cited.join("; ")}`,
  ];
  return element(
    "div",
    "card",
    element("div", "rating", element("span", "", "Our rating"), element("b", "", rating)),
    element(
      "div",
      "claim",
      element("b", "", speaker),
      element("blockquote", "", `“${text}”`),
      element("p", "source", credit.filter(Boolean).join(" · ")),
    ),
  );
}

function listen() {
  const feed = new EventSource(`/overlay/live${location.search}`);
  const show = (card) => document.body.replaceChildren(...(card ? [onAir(card)] : []));
  let timer;
  function expect() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      show(null);
      feed.close();
      listen();
    }, SILENCE_MILLISECONDS);
  }
  feed.addEventListener("overlay", ({ data }) => show(JSON.parse(data)));
  feed.addEventListener("alive", expect);
  feed.onerror = () => show(null);
  expect();
}

listen();
