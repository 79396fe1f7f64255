#include "report/html/markup.h"

namespace loadlint {

const std::string_view page_style = R"css(
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2330; --faint: #5d6879; --line: #d7dce4;
  --error: #c62828; --warning: #b45f00; --note: #1769aa; --fine: #4f8a6b; }
@media (prefers-color-scheme: dark) { :root { --page: #14171d; --card: #1e232c; --ink: #e3e7ee; --faint: #9aa5b5;
  --line: #39414f; --error: #ff7b72; --warning: #f0a53c; --note: #6cb6ff; --fine: #6fb890; } }
body { margin: 0 auto; max-width: 68rem; padding: 1rem 1.5rem 4rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; }
h1 { margin-bottom: 0; } h2 { margin: 2.2rem 0 .6rem; } h3 { margin: 0; font-size: 1rem; overflow-wrap: anywhere; }
p { margin: .3rem 0; overflow-wrap: anywhere; } a { color: var(--note); } nav a { margin-right: 1.2rem; }
[hidden] { display: none !important; } .faint { color: var(--faint); font-size: .88em; }
.error { --level: var(--error); } .warning { --level: var(--warning); } .note { --level: var(--note); }
.card { background: var(--card); border: 1px solid var(--line); border-left: 4px solid var(--level, var(--line));
  border-radius: 6px; padding: .7rem 1rem; margin: .6rem 0; overflow-x: auto; }
.tag { color: var(--level); font-weight: 600; }
form { display: flex; flex-wrap: wrap; gap: 1rem; align-items: center; }
select, input { font: inherit; padding: .2rem .4rem; max-width: 20rem; }
pre { margin: .2rem 0 .5rem; padding: .4rem .6rem; background: var(--page); border-radius: 4px; overflow-x: auto; font-size: 13px; }
mark { background: none; color: var(--level); font-weight: 700; text-decoration: underline; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: .3rem .8rem .3rem 0; border-top: 1px solid var(--line); }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(26rem, 1fr)); gap: 0 .8rem; }
svg { display: block; margin-top: .5rem; } svg text { fill: var(--ink); font-size: 12px; }
svg .faint { fill: var(--faint); font-size: 11px; } svg .tag { fill: var(--level); }
svg .box { fill: var(--page); stroke: var(--level, var(--faint)); } svg .marked .box, svg .critical .box { stroke-width: 2.5; }
svg .link { fill: none; stroke: var(--level, var(--faint)); } svg .critical .link, svg .marked .link { stroke-width: 2.5; }
svg .unusual .link { stroke-dasharray: 5 4; } svg .head { fill: var(--level, var(--faint)); }
svg .bar { fill: var(--level, var(--fine)); } svg .limit { stroke: var(--ink); stroke-dasharray: 5 3; }
)css";

const std::string_view page_script = R"js(
const form = document.getElementById("filter");
function filter() {
  const { level, rule, object } = Object.fromEntries(new FormData(form));
  let shown = 0;
  for (const card of document.querySelectorAll(".finding")) {
    const is = card.dataset;
    card.hidden = Boolean(level && is.level !== level) || Boolean(rule && is.rule !== rule) ||
      !is.object.toUpperCase().includes(object.trim().toUpperCase());
    if (!card.hidden) shown += 1;
  }
  form.querySelector("output").value = `${shown} shown`;
}
form?.addEventListener("input", filter);
form?.addEventListener("submit", (event) => event.preventDefault());
)js";

}  // namespace loadlint
