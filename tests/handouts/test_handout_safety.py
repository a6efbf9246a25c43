"""A note is untrusted: its text stays text, and it reaches no file outside its project."""

import base64
import struct
import zlib

import pytest
from handout_tools import (
    FORMATS,
    needs_extra,
    needs_readers,
    rendered,
    run,
    squeezed,
    text_of,
    write,
)

STEP = "\n\nThen $1 + 1 = 2$.\n"
MARKUP = [
    "50% & a_b #1 ~x^2",
    "<script>alert(1)</script>",
    "{{ 7+7 }} << 7+7 >> {% raw %} <% raw %>",
    "#panic(1) // no @remark",
    r"\LaTeX \end{document}",
]


def png() -> bytes:
    def chunk(name, data):
        body = name + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 8, 8, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + b"\x80" * 8) * 8))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


@needs_readers
@pytest.mark.parametrize("kind", FORMATS)
def test_markup_in_prose_and_title_stays_text(tmp_path, kind):
    title = "R&D </title> 100% #2"
    output = rendered(tmp_path, "\n\n".join(MARKUP) + STEP, kind, "--title", title)
    text = text_of(output)
    for line in [*MARKUP, title]:
        assert squeezed(line) in text
    assert kind != "html" or "<script" not in output.read_text()


@needs_readers
@pytest.mark.parametrize("kind", FORMATS)
def test_markup_in_a_csv_header_stays_text(tmp_path, kind):
    x, y = "cost_% & <b>", r"{{ y }} \z #1 $"
    data = write(tmp_path, f"{x},{y}\n1,2\n2,3.5\n3,3\n4,6\n", "a_&.csv")
    output = tmp_path / f"out.{kind}"
    assert run("--variant", "example", "--data", data, "--x", x, "--y", y, "-o", output) == 0
    text = text_of(output)
    assert text.count(squeezed(x)) == text.count(squeezed(y)) == 2  # in the prose and on the plot


@needs_readers
@pytest.mark.parametrize("kind", FORMATS)
def test_no_file_is_read_through_a_formula(tmp_path, kind):
    secret = write(tmp_path, "CONFIDENTIAL", "secret.tex")
    attempts = [
        r"\input{../secret.tex}",
        r"\text{\input{../secret.tex}}",
        f'#read("{secret}")',
        r'\text{" + read("../secret.tex") + "}',
        r"a \tag{\input{../secret}}",
        r"\text{</math><script>alert(1)</script>}",
    ]
    note = "\n\n".join(f"$${line}$$" for line in attempts) + STEP
    output = rendered(tmp_path / "project", note, kind)
    assert "CONFIDENTIAL" not in text_of(output)
    assert kind != "html" or "<script" not in output.read_text()


@needs_readers
@pytest.mark.parametrize("kind", FORMATS)
def test_a_picture_of_the_project_is_shown(tmp_path, kind):
    (tmp_path / "a %b.png").write_bytes(png())
    output = rendered(tmp_path, "![Grey](a%20%25b.png)" + STEP, kind)
    assert "Grey" in text_of(output)
    shown = {"tex": b"includegraphics", "pdf": b"/Image", "html": base64.b64encode(png())}
    assert shown[kind] in output.read_bytes()


@needs_extra
@pytest.mark.parametrize("address", ["../outside.png", "{outside}", "link.png"])
def test_a_picture_outside_the_project_is_left_out(tmp_path, capsys, address):
    outside, project = tmp_path / "outside.png", tmp_path / "project"
    outside.write_bytes(png())
    (project / ".git").mkdir(parents=True)
    (project / "link.png").symlink_to(outside)
    output = rendered(project, f"![Grey]({address.format(outside=outside)})" + STEP, "html")
    assert "<img" not in output.read_text()
    assert "outside the note's project" in capsys.readouterr().err


@needs_extra
def test_only_web_and_mail_links_are_links(tmp_path):
    note = "[a](javascript:alert(1)) [b](../other.md) [c](mailto:staff@example.org)" + STEP
    page = rendered(tmp_path, note, "html").read_text()
    assert page.count("<a href=") == page.count('<a href="mailto:') == 1


@needs_extra
def test_a_code_chunk_is_printed_and_not_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    hidden = "```{r, include=FALSE}\nanswer\n```"
    note = write(tmp_path, f"```{{python}}\n{code}\n```\n\n{hidden}{STEP}", "note.qmd")
    assert run(note, "-o", tmp_path / "out.html") == 0
    assert squeezed(code) in text_of(tmp_path / "out.html")
    assert "answer" not in text_of(tmp_path / "out.html")
    assert not (tmp_path / "ran").exists()
