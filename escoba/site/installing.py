"""What lets a browser install the site, and keep it for use without a connection."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from escoba.drawing.colours import FELT
from escoba.text import language, languages, msg, translate

WORKER = Path(__file__).with_name("browser") / "service_worker.js"
ICONS = Path(__file__).with_name("icons")  # PNG, since iOS takes no SVG for the home screen


def _manifest(lang: str) -> dict[str, object]:
    icon = {"type": "image/png", "purpose": "any maskable"}
    return {
        "name": translate(msg("Escoba"), lang),
        "lang": lang,
        "dir": language(lang).direction,
        "start_url": "index.html",
        "scope": "../",
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": [{"src": f"../icon-{n}.png", "sizes": f"{n}x{n}", **icon} for n in (192, 512)],
    }


def write_installing(site: Path, edition: str, python: Iterable[str]) -> None:
    """`python` names the archives that the lesson page starts from."""
    for icon in ICONS.glob("*.png"):
        shutil.copyfile(icon, site / icon.name)
    for lang in languages():
        (site / lang / "manifest.json").write_text(json.dumps(_manifest(lang)))
    assets = [path for path in (site / "escoba" / edition).rglob("*") if path.is_file()]
    pages = [site / lang / name for lang in languages() for name in ("index.html", "manifest.json")]
    paths = [site / "index.html", *site.glob("icon-???.png"), *pages, *assets]
    kept = [*(p.relative_to(site).as_posix() for p in paths), *(f"python/{n}" for n in python)]
    script = WORKER.read_text("utf-8").replace('"EDITION"', json.dumps(edition))
    (site / "service_worker.js").write_text(script.replace('["KEPT"]', json.dumps(sorted(kept))))
