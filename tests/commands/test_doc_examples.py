"""The examples in docs/ do what the pages say."""

import re
from pathlib import Path

import pytest

import proofs

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    for example in blocks("api.md", "python"):
        exec(example, names)
    names["test_the_weighted_mean"]()
    assert names["wrong"]


def test_the_declarations_and_the_configuration(tmp_path):
    (tmp_path / "proofs.toml").write_text(*blocks("declarations.md", "toml"))
    (tmp_path / "a.md").write_text(*blocks("declarations.md", "markdown"))
    report = proofs.verify(tmp_path / "a.md")
    assert [finding.verdict for finding in report.findings] == ["proved", "refuted"]
    assert report.exit_status(strict=True) == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / name
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
