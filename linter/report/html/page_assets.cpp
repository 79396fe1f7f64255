#include "report/html/markup.h"

namespace loadlint {

const std::string_view page_style = R"css(
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2330; --faint: #5d6879; --line: #d7dce4;
  --error: #c62828; --warning: #b45f00; --note: #1769aa; --fine: #3c7d5a; }
@media screen and (prefers-color-scheme: dark) { :root { --page: #14171d; --card: #1e232c; --ink: #e3e7ee;
  --faint: #9aa5b5; --line: #39414f; --error: #ff7b72; --warning: #f0a53c; --note: #6cb6ff; --fine: #6fb890; } }
body { margin: 0 auto; max-width: 68rem; padding: 1rem 1.5rem 4rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; color: var(--level); line-height: 1.25; } h2 { margin: 1.8rem 0 .4rem; } h3 { margin: 0; font-size: 1rem; }
p { margin: .3rem 0; } a { color: var(--note); } nav a { margin-right: 1rem; white-space: nowrap; }
[hidden] { display: none !important; } .faint { color: var(--faint); font-size: .88em; }
.error { --level: var(--error); } .warning { --level: var(--warning); } .note { --level: var(--note); }
.fine { --level: var(--fine); } .plain { --level: initial; } .tag { color: var(--level); font-weight: 600; }
.card { background: var(--card); border: 1px solid var(--line); border-left: 4px solid var(--level, var(--line));
  border-radius: 6px; padding: .7rem 1rem; margin: .6rem 0; }
.card:target { outline: 2px solid var(--level, var(--note)); } .finding { scroll-margin-top: 8rem; }
.permalink { float: right; padding: 0 .4rem; text-decoration: none; } .permalink::after { content: "#"; }
form { display: none; position: sticky; top: 0; z-index: 1; flex-wrap: wrap; gap: .4rem .6rem; align-items: center;
  padding: .5rem 0; background: var(--page); border-bottom: 1px solid var(--line); } .scripted form { display: flex; }
select, input, button { font: inherit; padding: .2rem .4rem; min-width: 0; } select, input { flex: 1 1 9rem; max-width: 20rem; }
code, pre { font-family: ui-monospace, monospace; background: var(--page); border-radius: 4px; }
code { padding: 0 .2em; font-size: .92em; }
pre { margin: .2rem 0 .5rem; padding: .4rem .6rem; white-space: pre-wrap; font-size: 13px; }
mark { background: none; color: var(--level); font-weight: 700; text-decoration: underline; }
table { border-collapse: collapse; width: 100%; } th { white-space: nowrap; } .gaps { table-layout: fixed; }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem .3rem 0; } td { border-top: 1px solid var(--line); }
.objects :is(th, td) + * { text-align: right; white-space: nowrap; } .gaps th:last-child { width: 45%; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)); gap: 0 .8rem; }
.steps { padding-left: 1.2rem; } .on-phone { display: none; }
svg { display: block; margin: .5rem 0; max-width: 100%; height: auto; } svg text { fill: var(--ink); font-size: 12px; }
.runs { max-width: 28rem; } .chain text { font-family: ui-monospace, monospace; text-anchor: middle; }
svg .faint { fill: var(--faint); font-size: 11px; } svg .tag { fill: var(--level); text-decoration: underline; }
a:has(svg) { text-decoration: none; } svg .label { fill: var(--card); } svg .head { fill: var(--level, var(--faint)); }
svg .box, svg .link { stroke: var(--level, var(--faint)); } svg .box { fill: var(--page); } svg .link { fill: none; }
svg :is(.marked, .critical) :is(.box, .link) { stroke-width: 2.5; } svg .unusual :is(.box, .link) { stroke-dasharray: 5 4; }
svg .bar { fill: var(--fine); } svg .overrun { fill: var(--level, var(--faint)); } svg .clipped { fill: var(--ink); }
svg .grid { stroke: var(--line); } svg .limit { stroke: var(--ink); stroke-dasharray: 5 3; }
@media screen { .scripted .finding:not(.in-view) { display: none; } }
@media screen and (max-width: 40rem) { body { padding: .5rem .6rem 2rem; } .card { padding: .6rem; }
  h1 { font-size: 1.5rem; } .objects { font-size: .88em; } .objects .faint, .on-phone { display: block; }
  .gaps tr:first-child { display: none; } .gaps td { display: block; padding: .15rem 0; } .gaps td + td { border: 0; } }
@media print { body { max-width: none; padding: 0; background: none; font-size: 10pt; }
  nav, button, .permalink, form :is(select, input, a) { display: none; } form { position: static; background: none; }
  .finding, .charts .card, tr, svg { break-inside: avoid; } h2, h3 { break-after: avoid; } }
)css";

const std::string_view page_script = R"js(
const form = document.getElementById("filter");
const more = document.getElementById("more");
const fields = ["level", "rule", "object", "text"];
const cardsAtOnce = 100;
const findings = [...document.querySelectorAll(".finding")].map((card) => ({ card, ...card.dataset }));
let mostCards = cardsAtOnce;
let isTyping = false;

const query = () => new URLSearchParams([...new FormData(form)].filter(([, value]) => value)).toString();
const target = () => document.getElementById(location.hash.slice(1));

function show() {
  const { level, rule, object, text } = Object.fromEntries(new FormData(form));
  const words = text.toUpperCase().split(/[\s`]+/).filter(Boolean);
  const counts = { level: new Map(), rule: new Map() };
  const count = (field, finding) => {
    for (const value of ["", finding[field]]) counts[field].set(value, (counts[field].get(value) ?? 0) + 1);
  };
  const linked = target();
  let matches = 0;
  let left = 0;
  for (const finding of findings) {
    const hasText = (!object || finding.object === object) &&
      words.every((word) => (finding.text ??= finding.card.textContent.toUpperCase()).includes(word));
    const hasLevel = !level || finding.level === level;
    const hasRule = !rule || finding.rule === rule;
    if (hasText && hasRule) count("level", finding);
    if (hasText && hasLevel) count("rule", finding);
    const isMatch = hasText && hasLevel && hasRule;
    const isInView = isMatch && (++matches <= mostCards || finding.card === linked);
    if (isMatch && !isInView) left += 1;
    finding.card.toggleAttribute("hidden", !isMatch);
    finding.card.classList.toggle("in-view", isInView);
  }
  for (const field of ["level", "rule"]) {
    for (const option of form.elements[field].options)
      option.text = `${option.value || `all ${field}s`} (${counts[field].get(option.value) ?? 0})`;
  }
  const terms = [level, rule, object && `in ${object}`, text && `“${text}”`].filter(Boolean).join(", ");
  form.querySelector("output").value = `${matches} of ${findings.length}${terms && `: ${terms}`}`;
  form.querySelector("a").hidden = !terms;
  more.hidden = left === 0;
  more.textContent = `Show more (${left} left)`;
}

function setFilter(state) {
  const values = new URLSearchParams(state);
  for (const field of fields) form.elements[field].value = values.get(field) ?? "";
  show();
}

// The address is a filter, or a place on the page. A place keeps the filter in its entry of the history.
function followAddress(scrolls) {
  isTyping = false;
  const place = target();
  setFilter(place ? history.state ?? query() : location.hash.slice(1));
  if (place?.hidden) setFilter("");
  if (place) history.replaceState(query(), "");
  if (scrolls && location.hash) (place ?? form.parentElement).scrollIntoView();
}

if (form) {
  form.addEventListener("input", (event) => {
    const isText = event.target.name === "text";
    history[isText && isTyping ? "replaceState" : "pushState"](null, "", `#${query()}`);
    isTyping = isText;
    mostCards = cardsAtOnce;
    show();
    if (form.parentElement.getBoundingClientRect().top < 0) form.parentElement.scrollIntoView();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    mostCards += 5 * cardsAtOnce;
    show();
  });
  addEventListener("popstate", () => followAddress(true));
  addEventListener("pageshow", () => followAddress(false));
  followAddress(true);
}
)js";

}  // namespace loadlint
