const form = document.getElementById("filters");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pairs = all(".pair");
const linked = (link) => document.getElementById(link.hash.slice(1));
const textOf = (nodes) => nodes.map((node) => node.textContent).join(" ").toLowerCase();

function filter() {
  const { engine, cause, diverging } = form.elements;
  const words = form.elements.words.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (text) => words.every((word) => text.includes(word));
  const isOtherEngine = (node) => Boolean(engine.value) && node.dataset.column !== engine.value;
  for (const pair of pairs) {
    const title = textOf(all("h3", pair));
    const findings = all(".finding", pair);
    for (const finding of findings) {
      const text = `${title} ${textOf(all(":scope > :not(details)", finding))}`;
      finding.hidden = !matches(text) || (Boolean(cause.value) && finding.dataset.cause !== cause.value);
    }
    const standsAlone = !findings.length && !cause.value && !diverging.checked && matches(title);
    pair.hidden = isOtherEngine(pair) || !(standsAlone || findings.some((finding) => !finding.hidden));
  }
  for (const cell of all(".matrix [data-column]")) cell.hidden = isOtherEngine(cell);
  for (const link of all(".matrix a")) link.classList.toggle("filtered-out", linked(link).hidden);
  for (const row of all(".matrix tbody tr")) row.hidden = !row.querySelector("a:not(.filtered-out)");
  const causes = new Set(all(".pair:not([hidden]) .finding:not([hidden])").map((node) => node.dataset.cause));
  for (const entry of all(".causes div")) entry.hidden = !causes.has(entry.dataset.cause);
  const shown = pairs.filter((pair) => !pair.hidden).length;
  document.getElementById("shown").textContent = shown < pairs.length ? `${shown} of ${pairs.length} pairs` : "";
}

// A link must lead somewhere even if a filter or a closed section hides its target.
function reveal(link) {
  const target = linked(link);
  const pair = target?.closest(".pair");
  if (!pair) return;
  if (pair.hidden || target.hidden) {
    form.reset();
    filter();
  }
  pair.open = true;
  target.scrollIntoView();
  (target === pair ? pair.querySelector("summary") : target).focus({ preventScroll: true });
}

async function copy(button) {
  const code = button.closest("figure").querySelector("pre");
  getSelection().selectAllChildren(code);
  await navigator.clipboard.writeText(code.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

for (const node of [form, ...all(".copy")]) node.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("reset", () => setTimeout(filter));
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => reveal(location));
addEventListener("pageshow", filter);
addEventListener("click", ({ target }) => {
  if (target.closest(".copy")) copy(target);
  if (target.closest("a")?.hash === location.hash) reveal(location);
});
reveal(location);
