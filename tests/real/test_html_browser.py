"""The HTML format, in headless Chromium."""

import shutil
from pathlib import Path

import pytest
import whl
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture(scope="module")
def chromium():
    options = webdriver.ChromeOptions()
    # Containers give it no sandbox, and it has nothing to look up.
    for flag in "headless=new", "no-sandbox", "disable-dev-shm-usage", "disable-gpu":
        options.add_argument("--" + flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.script = driver.execute_script

    def open(self, wheels, *options, fragment="", width=1400, scripts=True):
        whl.text("diff", "--format=html", "-o", "report.html", *wheels, *options)
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.driver.get(Path("report.html").resolve().as_uri() + fragment)

    def __getitem__(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        """Of the elements that are not hidden."""
        return self.script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter((e) => e.checkVisibility()).map((e) => e.textContent)",
            selector,
        )

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def wait(self, condition):
        WebDriverWait(self.driver, 20, 0.05).until(lambda _: condition())

    def on_screen(self, selector):
        """It is the topmost thing at its own middle."""
        return self.script(
            "const e = document.querySelector(arguments[0]), r = e.getBoundingClientRect();"
            "return e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2))",
            selector,
        )


@pytest.fixture
def page(chromium):
    yield Page(chromium)
    assert chromium.get_log("browser") == []
    chromium.execute_script("localStorage.clear()")


@pytest.fixture
def wheels(upgrade):
    old = {"demo/core.py": "keep = 0\ntimeout = 30\n", "demo/gone.txt": "bye\n"}
    new = {"demo/core.py": "keep = 0\n# Why.\ntimeout = 31\n", "demo/long.txt": "line\n" * 300}
    return upgrade(old, new | {"hook.pth": "import os\n"})


def test_toggles_and_filter(page, wheels):
    page.open(wheels)
    assert page["#w1 .title"].text == "demo 1.0__py3-none-any.whl → 1.1__py3-none-any.whl"
    assert page[".files > summary b"].text == "Files changed (7)"
    page[".files > summary"].click()
    assert not page.texts(".files li")
    page[".files > summary"].click()
    page.wait(lambda: page.texts("#w1m1 mark") == ["30", "31"])
    page["#w1m1 > summary"].click()
    assert not page.texts("#w1m1 mark")

    page["#filter"].send_keys("DEMO/ -gone")
    assert page.texts(".files .path") == ["demo/core.py", "demo/long.txt"]
    assert page.texts(".member .path") == ["demo/core.py", "demo/long.txt"]
    assert page["#matches"].text == "2 of 7"


def test_side_by_side(page, wheels):
    page.open(wheels)
    page["#split"].click()
    page.wait(lambda: page.texts("#w1m1 .twin") == ["keep = 0"])
    old, comment, new = (page[line].rect for line in ("#w1m1L2", "#w1m1R2", "#w1m1R3"))
    assert old["y"] == new["y"] > comment["y"]
    assert old["x"] < new["x"] == comment["x"]
    page["#split"].click()
    assert not page.texts(".twin")
    assert page["#w1m1L2"].rect["x"] == page["#w1m1R3"].rect["x"]


def test_links(page, wheels):
    page.open(wheels, fragment="#w1m2L1")
    page.wait(lambda: page.on_screen("#w1m2L1"))
    page["#w1m1R3 a"].click()
    assert page.driver.current_url.endswith("#w1m1R3")

    page["#collapse"].click()
    page["#filter"].send_keys("core")
    page.script("scrollTo(0, 0)")
    page["[data-id=startup-code] a"].click()
    page.wait(lambda: page.on_screen("#w1m4R1"))
    assert page["#w1m4R1"].text == "import os"
    assert page.script(
        "return [...document.links].every((a) => !a.hash || document.querySelector(a.hash))"
    )


def test_keyboard_and_theme(page, wheels):
    page.open(wheels)
    background = page["body"].value_of_css_property("background-color")
    page.press("t")
    assert page["body"].value_of_css_property("background-color") != background
    page.press("jjjk")
    assert page.texts(":focus .path") == ["demo/gone.txt"]
    page.press(Keys.ENTER, "n")
    assert page.texts(".hunk:focus") == ["@@ -1 +0,0 @@ "]
    page.press("/", "hook", Keys.ENTER, "f")
    assert page.texts(".member .path") == ["hook.pth"]
    assert not page.texts(".files li")


def test_a_fold_opens(page, upgrade):
    old, new = ({f"m{i}.py": f"v{i} = {name}.f{i}()\n" for i in range(30)} for name in "ab")
    page.open(upgrade(old, new), "--fold")
    assert not page.texts(".fold mark")
    page[".fold > summary"].click()
    page.wait(lambda: page.texts(".fold mark") == ["a", "b"])


@pytest.fixture
def mixed(upgrade):
    """Code, prose and types in one member, and a member each of prose and tests."""

    def members(word, number, hint):
        far = "".join(f"keep_{i} = {i}\n" for i in range(5))
        return {
            "demo/core.py": f"# {word} words\n{far}wait({number})\ndef f(a{hint}): pass\n",
            "demo/guide.md": f"{word} guide\n",
            "demo/tests/test_core.py": f"assert {word}\n",
        }

    return upgrade(members("old", 30, ""), members("new", 60, ": int"))


CHANGED = ".member :is(.add, .del)"
VERSIONS = ["Version: 1.0", "Version: 1.1"]


@pytest.mark.parametrize("scripts", [True, False])
def test_the_switches(page, mixed, scripts):
    page.open(mixed, scripts=scripts)
    whole = page.texts(CHANGED)
    assert {"# new words", "new guide", "assert new", "def f(a: int): pass"} < set(whole)

    page.open(mixed, "--focus", scripts=scripts)
    assert page.texts(CHANGED) == ["wait(30)", "wait(60)", *VERSIONS]
    assert page.texts("#w1m1 p:not(.add, .del)") == [f"keep_{i} = {i}" for i in (2, 3, 4)]
    assert "demo/guide.md" not in page.texts(".files .path")
    page["#role1"].click()
    assert "demo/guide.md" in page.texts(".files .path")
    page["#role0"].click()
    assert page.texts(CHANGED) == ["# old words", "# new words", "old guide", "new guide"]
    for role in 0, 2, 4:
        page[f"#role{role}"].click()
    assert sorted(page.texts(CHANGED)) == sorted(whole)


def test_a_link_switches_its_role_on(page, mixed):
    page.open(mixed, "--focus", fragment="#w1m3R1")
    page.wait(lambda: page.on_screen("#w1m3R1"))
    assert page["#role4"].is_selected() and not page["#role1"].is_selected()
    page.press("5")
    assert not page.texts("#w1m3R1")


def test_read_marks_follow_the_digests(page, mixed, upgrade):
    page.open(mixed, "--focus")
    assert page["#left"].text == "2 of 2 left"
    page["#w1m1 .mark"].click()
    assert page["#left"].text == "1 of 2 left" and page.texts(CHANGED) == VERSIONS
    page["#role1"].click()
    assert page["#left"].text == "2 of 3 left"

    page.open(mixed)
    assert page.texts(".files .read .path") == ["demo/core.py"]
    page.press("jjr")
    assert page["#left"].text == "2 of 4 left"
    assert page.texts(":focus .path") == ["demo/tests/test_core.py"]

    # Other wheels: one change is the same, though at another place, and one is not.
    old = {"a.py": "1\n", "demo/core.py": "1\n", "demo/guide.md": "old guide\n"}
    page.open(upgrade(old, {"demo/core.py": "2\n", "demo/guide.md": "new guide\n"}))
    assert page.texts(".files .read .path") == ["demo/guide.md"]
    page[".member:not([open]) :checked"].click()
    page.driver.refresh()
    assert not page.texts(".files .read")


def test_each_finding_of_a_line_links_to_its_own_line(page, upgrade):
    old = "import os\n\n\ndef one(x):\n    pass\n\n\ndef two(x):\n    pass\n"
    new = old.replace("pass", "os.system(x)", 1).replace("pass", "os.popen(x)")
    page.open(upgrade({"demo/a.py": old}, {"demo/a.py": new}), "--focus")
    links = page.driver.find_elements(By.CSS_SELECTOR, "[data-id=calls-process] a")
    targets = [page[link.get_property("hash")].get_property("textContent") for link in links]
    assert targets == ["    os.system(x)", "    os.popen(x)"]


def test_without_scripts_on_a_phone(page, wheels):
    page.open(wheels, width=375, scripts=False)
    assert not page["#toolbar"].is_displayed()
    assert page["html"].get_property("scrollWidth") <= 375
    page["#w1r1 a"].click()
    assert page["#w1m1R3"].text == "timeout = 31"


def test_markup_stays_text(page, upgrade):
    text = "</title></code><script>ran=1</script><img src=x onerror=ran=1>\"'&amp;<!--"
    page.open(upgrade({}, {text: f"{text}\n\u202e\n"}, new_metadata=f"License: {text}\n"))
    assert page.script("return [window.ran, document.scripts.length, document.images.length]") == [
        None,
        1,
        0,
    ]
    assert page["#w1r1 .path"].text == page["#w1m1 .path"].text == page["#w1m1R1"].text == text
    assert page["#w1m1R2 samp"].text == "<U+202E>"
    assert text[:30] in page["[data-id=license]"].text


def test_a_large_report_lays_out_only_what_is_near_the_screen(page, upgrade):
    old, new = ("".join(f"value_{i} = {word}({i})\n" for i in range(25000)) for word in "fg")
    page.open(upgrade({"t": old}, {"t": new}), fragment="#w1m1R20000")
    page.wait(lambda: page.on_screen("#w1m1R20000"))
    page.press("s")
    page.wait(lambda: page["#w1m1L20000"].rect["y"] == page["#w1m1R20000"].rect["y"])
    page.wait(lambda: page.on_screen("#w1m1R20000"))
    laid_out = page.script(
        "return [...document.querySelectorAll('.lines > :first-child')]"
        ".filter((line) => line.checkVisibility({contentVisibilityAuto: true})).length"
    )
    assert 0 < laid_out < 10
    assert page.script("return document.querySelectorAll('#w1m1 :is(.add, .del)').length") == 50000
