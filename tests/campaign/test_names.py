"""Awkward names stay as typed."""

import pytest
from markdown_it import MarkdownIt

from rules_py import Campaign

NAMES = [
    "<b>Zoë</b>",
    "{{ x }}",
    "[red]",
    "李 🐉",
    "*_`a`_*",
    "[a](b) ![c](d)",
    "# &amp; \\",
    "- x",
    "> x",
    "1. x",
    "10) x",
    "100. x",
    "~~x~~ | y",
]


def rendered(markdown):
    """Each line's text as a reader sees it, and the kinds of markup round it."""
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown)
    inlines = [block.children for block in blocks if block.children]
    kinds = {token.type for token in (*blocks, *(token for line in inlines for token in line))}
    return ["".join(token.content for token in line) for line in inlines], kinds


def story(name):
    campaign = Campaign("d20", name)
    campaign.act("add", name=name)
    campaign.act("hit", name, damage=1)
    return Campaign.loads(campaign.dumps())


@pytest.mark.parametrize("name", NAMES)
def test_in_a_save_and_a_view(name):
    view = story(name).view()
    assert (view["name"], view["characters"][0]["name"]) == (name, name)


@pytest.mark.parametrize("name", NAMES)
def test_in_the_markdown_log(name):
    plain_lines, plain_kinds = rendered(story("Fighter").markdown())
    lines, kinds = rendered(story(name).markdown())
    assert lines == [line.replace("Fighter", name) for line in plain_lines]
    assert kinds == plain_kinds
