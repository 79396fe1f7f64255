#!/usr/bin/env python3
"""The HTML report in headless Chromium: its verdict, links, filters and pictures, on a phone and on paper.

usage: html_report.py PROGRAM
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from browser import Browser

TESTDATA = Path(__file__).resolve().parents[2] / "testdata"
A4_WIDTH = 718
SHOWN = "[...document.querySelectorAll('.finding')].filter((card) => card.offsetHeight).map((card) => card.dataset.rule)"
CUT_OFF = """[...document.querySelectorAll("body *")].filter((part) =>
    part.getBoundingClientRect().right > document.documentElement.clientWidth + 1 ||
    (part.matches(".card, pre") && part.scrollWidth > part.clientWidth + 1)).map((part) => part.outerHTML.slice(0, 60))"""
COVERED = """[...document.querySelectorAll(".chain")].flatMap((chain) => {
    const boxes = [...chain.querySelectorAll(".box, .label")];
    const covers = (box, { x, y }) => {
      const area = box.getBBox();
      return x > area.x + 1 && x < area.x + area.width - 1 && y > area.y + 1 && y < area.y + area.height - 1;
    };
    return [...chain.querySelectorAll(".link")].filter((link) => {
      const points = Array.from({ length: link.getTotalLength() / 4 }, (_, i) => link.getPointAtLength(4 * i));
      return boxes.some((box) => box.parentNode !== link.parentNode && points.some((point) => covers(box, point)));
    }).map((link) => link.outerHTML);
  })"""


def expect(actual: object, expected: object) -> None:
    if actual != expected:
        raise AssertionError(f"expected {expected!r}, got {actual!r}")


def report_on(project: Path) -> str:
    page = project.with_suffix(".html")
    run = subprocess.run([os.path.abspath(sys.argv[1]), "check", "--format", "html", "--output", page], cwd=project)
    expect(run.returncode, 1)
    return page.as_uri()


def choose(browser: Browser, field: str, value: str) -> None:
    browser.evaluate(f"""form.elements.{field}.value = {value!r};
                         form.elements.{field}.dispatchEvent(new Event("input", {{ bubbles: true }}))""")


def move(browser: Browser, script: str) -> None:
    browser.evaluate(f"new Promise((done) => {{ addEventListener('hashchange', () => done()); {script}; }})")


def click(browser: Browser, selector: str) -> None:
    move(browser, f"document.querySelector({selector!r}).dispatchEvent(new MouseEvent('click', {{ bubbles: true }}))")


def linked_rule(browser: Browser) -> object:
    """Of the finding that the address names, if it is in sight and not under the filter."""
    return browser.evaluate("""{ const card = document.querySelector(":target"), { top } = card.getBoundingClientRect();
        card.offsetHeight > 0 && top >= form.getBoundingClientRect().bottom && top < innerHeight && card.dataset.rule }""")


def check_filters(browser: Browser, page: str) -> None:
    browser.open(page)
    expect(browser.evaluate("document.title"), "Failed: demo · loadlint")
    expect(browser.evaluate("document.querySelector('h1 + p').innerText"), "6 findings are at level warning or above.")
    for text, rule in [("zbill", "missing-semantic-group"), ("LOAD_CONTROL polls", "unbounded-wait-loop"),
                       ("LOGISTICS.TC_DELIVERIES", "schedule-shorter-than-run")]:
        choose(browser, "text", text)
        expect(browser.evaluate(SHOWN), [rule])
    expect(browser.evaluate("[...form.elements.level.options].map((option) => option.text)"),
           ["all levels (1)", "error (0)", "warning (1)", "note (0)"])
    move(browser, "history.back()")
    expect(len(browser.evaluate(SHOWN)), 6)

    choose(browser, "level", "error")
    expect(browser.evaluate("location.hash"), "#level=error")
    browser.leave_and_come_back()
    expect(browser.evaluate(f"[form.elements.level.value, {SHOWN}.length]"), ["error", 2])

    click(browser, "#schedule-1 a:has(svg)")
    expect(linked_rule(browser), "schedule-shorter-than-run")
    move(browser, "history.back()")
    expect(len(browser.evaluate(SHOWN)), 2)
    click(browser, "#objects a[href*=script]")
    expect(browser.evaluate(SHOWN), ["unquoted-reserved-identifier"])

    browser.open(page + "#rule=unbounded-wait-loop")
    expect(browser.evaluate(SHOWN), ["unbounded-wait-loop"])


def check_pictures(browser: Browser, page: str) -> None:
    browser.open(page)
    expect(browser.evaluate("""[...document.querySelectorAll("a")].map((link) => link.getAttribute("href"))
        .filter((link) => !link.includes("=") && !document.getElementById(link.slice(1)))"""), [])
    expect(browser.evaluate(COVERED), [])
    expect(browser.evaluate("['.overrun', '.clipped'].map((kind) => document.querySelectorAll(kind).length)"), [7, 1])
    click(browser, ".chain a:has(.box)")
    expect(linked_rule(browser), "broken-chain")
    for medium, width in [("screen", 390), ("print", A4_WIDTH)]:
        browser.show_on(medium, width)
        expect(browser.evaluate(CUT_OFF), [])


def check_long_list(browser: Browser, page: str) -> None:
    browser.open(page)
    expect(len(browser.evaluate(SHOWN)), 100)
    expect(browser.evaluate("scrollBy(0, 5000), form.getBoundingClientRect().top"), 0)
    browser.open(browser.evaluate("[...document.querySelectorAll('.permalink')].at(-1).href"))
    expect(linked_rule(browser), "unquoted-reserved-identifier")
    browser.show_on("print", A4_WIDTH)
    expect(len(browser.evaluate(SHOWN)), 120)
    browser.show_on("screen", 1200)
    browser.evaluate("more.click()")
    expect(len(browser.evaluate(SHOWN)), 120)


def main(scratch: Path) -> None:
    os.environ["LOADLINT_CACHE_DIR"] = str(scratch / "cache")
    for name in ["demo", "html-report"]:
        shutil.copytree(TESTDATA / name, scratch / name)
    (scratch / "demo/NAMED.hdbview").write_text('VIEW "<script>document.title=1</script>" AS SELECT 1 AS ORDER FROM DUMMY')
    (scratch / "long").mkdir()
    for number in range(120):
        (scratch / f"long/{number}.sql").write_text(f"SELECT {number} AS GROUP FROM DUMMY;\n")

    browser = Browser(scratch / "profile")
    try:
        for check, project in [(check_filters, "demo"), (check_pictures, "html-report"), (check_long_list, "long")]:
            browser.show_on("screen", 1200)
            check(browser, report_on(scratch / project))
    finally:
        browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        main(Path(folder))
