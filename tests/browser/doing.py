"""What the browser tests do and look at."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.course.steps import LESSONS
from tests.harness import SETTLED, Site, middle, settle


def long(*values):
    """A case that CI runs, and the everyday command leaves out."""
    return pytest.param(*values, marks=pytest.mark.endurance)


on_both_hosts = pytest.mark.parametrize("host", ["server", long("static")], indirect=True)  # each visit starts Python

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}
STEP = ".step[aria-current]"
MAIN = f"{STEP} .main-control input[type=range]:visible"
FOLLOW_LINK = """href => {
  const link = document.body.appendChild(Object.assign(document.createElement('a'), {href}));
  link.click();
  link.remove();
}"""
RECORD = """(node, changes) => {
  window.seen = [];
  new MutationObserver(() => seen.push(node.textContent)).observe(node, changes);
}"""


def picture(page):
    """All that Plotly has drawn."""
    return page.eval_on_selector_all(
        ".scatterlayer path", "paths => paths.map(p => p.getAttribute('d') + p.getAttribute('transform')).join()"
    )


def description(page):
    return page.get_attribute(".figure", "aria-label")


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def reach(page, name, step=None):
    """Wait for the picture of this step, or of the lesson's first."""
    views = LESSONS[name].views
    page.wait_for_selector(f"{SETTLED}[data-shows='{views[step or next(iter(views))].name}']")


def arrive(page, name, step=None):
    reach(page, name, step)
    expect(page.locator(".lesson h1")).to_have_text(LESSONS[name].script.title)
    settle(page)


def follow(page, link):
    page.evaluate(FOLLOW_LINK, Site("./").link(link) if page.locator("#data").count() else f"./{link}")


def click(page, name):
    """The button of this name: in the present step, if there is one."""
    here = page.locator(STEP).get_by_role("button", name=name, exact=True)
    (here if here.count() else page.get_by_role("button", name=name, exact=True)).click()


def type_value(page, label, text):
    field = page.locator(f"{STEP}, .card").get_by_label(f"{label}, typed exactly")
    field.fill(text)
    field.press("Enter")
    settle(page)


def drag(page, locator, dx, dy):
    x, y = middle(locator)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=4)
    page.mouse.up()
    settle(page)


def hold(page, shares):
    """Move the main slider to each share of its track without letting go, and wait for each new picture."""
    box = page.locator(MAIN).bounding_box()
    for number, share in enumerate(shares):
        before = page.get_attribute(".figure", "data-frame")
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        if number == 0:
            page.mouse.down()
        page.wait_for_selector(f".figure[aria-busy=false]:not([data-frame='{before}'])")
        yield picture(page)


def on_screen(page, selector):
    """Whether all of it is in the window, with nothing scrolled out of its own box."""
    return page.eval_on_selector_all(
        selector,
        """nodes => nodes.length > 0 && nodes.every(node => {
          const box = node.getBoundingClientRect();
          const fits = !node.matches('.desk') || node.scrollHeight <= node.clientHeight + 1;
          return fits && box.top >= -1 && box.left >= 0 && box.bottom <= innerHeight + 1 && box.right <= innerWidth + 1;
        })""",
    )
