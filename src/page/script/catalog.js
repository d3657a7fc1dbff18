// Sorts and searches the index of a catalog, and shows it in its reader's language.
// It stands alone in that page, and imports nothing.

const cards = [...document.querySelectorAll("article")];
const buttons = [...document.querySelectorAll("button")].filter((button) => button.dataset.order);
const search = /** @type {HTMLInputElement} */ (document.querySelector("#search"));

/**
 * So that "lodz" finds Łódź.
 * @param {string} text
 */
function plain(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ł", "l");
}

const texts = cards.map((card) => plain([...card.querySelectorAll("h2, p")].map((it) => it.textContent).join(" ")));
search.oninput = () => {
  const words = plain(search.value).split(/\s+/);
  cards.forEach((card, index) => (card.hidden = !words.every((word) => texts[index].includes(word))));
  document.querySelector("#shown")?.replaceChildren(String(cards.filter((card) => !card.hidden).length));
};

let direction = 1;
for (const button of buttons) {
  button.onclick = () => {
    const key = button.dataset.order ?? "";
    const isText = key === "title";
    direction = button.ariaPressed === "true" ? -direction : isText ? 1 : -1;
    const { compare } = new Intl.Collator("pl", { numeric: true });
    const sorted = cards.toSorted(({ dataset: { [key]: a = "" } }, { dataset: { [key]: b = "" } }) => {
      return direction * (isText ? compare(a, b) : Number(a) - Number(b));
    });
    document.querySelector("main")?.append(...sorted);
    for (const other of buttons) other.ariaPressed = String(other === button);
  };
}

const root = document.documentElement;
root.lang = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => ["en", "pl"].includes(tag)) ?? "en";
document.querySelector("#language")?.addEventListener("click", () => {
  root.lang = root.lang === "pl" ? "en" : "pl";
  for (const link of document.querySelectorAll("a")) link.hash = `lang=${root.lang}`;
});

export {};
