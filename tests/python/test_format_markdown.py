"""The Markdown format, as cmark-gfm renders it."""

import re
from html.parser import HTMLParser

import pytest
import whl

OUR_TAGS = {"h2", "h3", "p", "strong", "code", "pre", "blockquote", "details", "summary"}
OUR_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}


class Page(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.open, self.tags, self.code, self.prose = [], [], [], ""
        extensions = ["table", "autolink", "strikethrough", "tasklist", "footnotes"]
        command = ["cmark-gfm", "--unsafe", *(word for e in extensions for word in ("-e", e))]
        self.feed(whl.run(*command, input=markdown.encode()).stdout.decode())
        assert not self.open

    def handle_starttag(self, tag, attrs):
        self.open.append(tag)
        self.tags.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        if "code" in self.open:
            self.code.append((self.open[-2], data))
        else:
            self.prose += data


def markdown(*arguments):
    return whl.text("diff", "--format=markdown", *arguments)


@pytest.mark.parametrize(
    "text",
    [
        "<script>EVIL()</script></code></summary></details><img src=x><!--",
        "[EVIL](x) ![i](x) www.example.invalid a@example.invalid @EVIL #1 :tada: [^1]",
        "` EVIL `` ``` **b** _i_ ~~s~~ &amp; `",
        "a | EVIL | b \\",
    ],
)
def test_hostile_text_stays_text(upgrade, text):
    body = f"```\n~~~\n\n{text}\n"
    wheels = upgrade({text: body + "1\n"}, {text: body + "2\n"}, new_metadata=f"License: {text}\n")
    page = Page(markdown(*wheels, "-U9"))
    assert set(page.tags) <= OUR_TAGS
    assert "EVIL" not in page.prose
    assert ("td", text) in page.code and ("summary", text) in page.code
    assert ("pre", f"@@ -1,5 +1,5 @@\n ```\n ~~~\n \n {text}\n-1\n+2\n") in page.code
    assert any(where == "td" and "EVIL" in code and code != text for where, code in page.code)


@pytest.mark.parametrize("text", ["`" * 300, "a\\|b\\\\|", "a\n\n# b\r"])
def test_text_that_no_delimiter_could_hold(upgrade, text):
    body = f"{text}\n<b>EVIL</b>\n"
    name = f"{text}<b>EVIL"
    page = Page(markdown(*upgrade({name: body + "1\n"}, {name: body + "2\n"})))
    assert set(page.tags) <= OUR_TAGS
    assert "EVIL" not in page.prose
    assert sum("EVIL" in code for _, code in page.code) >= 3


def test_hunks_are_dropped_before_the_list(upgrade):
    members = {f"demo/m{i}.txt": f"a long line of member {i}\n" * 100 for i in range(100)}
    output = markdown(*upgrade({}, members))
    assert 55000 < len(output) < 65000
    assert output.count("| ADDED |") == 100
    dropped = re.search(r"Dropped to fit a comment:\*\* the hunks of (\d+) members\. ", output)
    assert len(re.findall("<summary>(ADDED|RENAMED) ", output)) + int(dropped[1]) == 101


def test_the_list_is_dropped_before_the_findings(upgrade):
    members = {f"demo/{'long' * 30}{i}.txt": f"{i}\n" for i in range(600)}
    output = markdown(*upgrade({}, members, new_metadata="Requires-Dist: requests\n"))
    assert len(output) < 65000
    assert "dependency-added" in output and "```" not in output
    dropped = re.search(r"the hunks of \d+ members, the rows of (\d+) members\. ", output)
    assert output.count("| ADDED |") + output.count("| RENAMED |") + int(dropped[1]) == 603
    assert "table" in Page(output).tags
