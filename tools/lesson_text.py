"""A notebook as text, for `git diff`: each picture becomes its words and its cards' names."""

import json
import re
import sys
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any
from zlib import crc32


def picture_text(html: str) -> str:
    shown = re.sub(r"<!--.*?-->", "", html, flags=re.S)
    shown = re.sub(r'<img\b[^>]*? data-card="(\w+)"[^>]*>', r"[\1]", shown)
    shown = re.sub(r"<[^>]+>", " ", re.sub(r"</(div|tr|p)>", "\n", shown))
    lines = (" ".join(unescape(line).split()) for line in shown.splitlines())
    return "\n".join([f"(picture {crc32(html.encode()):08x})", *filter(None, lines)])


def lesson_lines(notebook: dict[str, Any]) -> Iterator[str]:
    for cell in notebook["cells"]:
        yield f"\n--- {cell['cell_type']} {json.dumps(cell['metadata'])}"
        yield "".join(cell["source"])
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            text = "".join(data.get("text/plain", output.get("text", "")))
            shown = picture_text("".join(data["text/html"])) if "text/html" in data else text
            yield from (f"  | {line}" for line in shown.splitlines())


if __name__ == "__main__":
    lines = lesson_lines(json.loads(Path(sys.argv[1]).read_bytes()))
    sys.stdout.buffer.write(("\n".join(lines) + "\n").encode())
