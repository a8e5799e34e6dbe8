"""What `escoba print` writes."""

from escoba.cli import main

PAGE = '<article class="page'


def printed(home, *options):
    assert main(["print", *map(str, options), "--out", str(home / "out.html")]) == 0
    return (home / "out.html").read_text(encoding="utf-8")
