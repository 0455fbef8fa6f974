import doctest
import re
from pathlib import Path

import pytest

import rules
from bot.cogs.loading import usages

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_example_runs():
    [example] = re.findall(r"```pycon\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "README", None, 0))
    assert outcome.failed == 0
    assert outcome.attempted > 3


def test_the_readme_lists_what_rules_exports():
    assert [name for name in rules.__all__ if f"`{name}`" not in (ROOT / "README.md").read_text()] == []


def test_every_command_is_documented_with_its_options():
    page = (ROOT / "docs" / "commands.md").read_text()
    assert [usage.synopsis for usage in usages() if usage.synopsis not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"(?:\]\(|src=\")(?!http)([^)#\"]*)#?([^)\"]*)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
