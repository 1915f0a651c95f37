"""Saves the figures of a tournament's report: python tools/report_pictures.py PROGRAM DB PREFIX [FIGURE...]

Each becomes PREFIX-FIGURE.png, without its caption. A figure's name is its title in lower case with hyphens,
such as win-matrix; by default all are saved. It needs Playwright, and chromium on PATH.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, sync_playwright
from screenshots import FLAGS, MOST_BYTES


def save(drawing: Locator, stem: str) -> None:
    """Heat maps can be too large as PNG, and are then saved as JPEG."""
    file, picture = Path(f"{stem}.png"), drawing.screenshot()
    if len(picture) > MOST_BYTES:
        file, picture = Path(f"{stem}.jpg"), drawing.screenshot(type="jpeg", quality=70)
    file.write_bytes(picture)
    print(f"{file}: {len(picture) // 1000} kB")


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    program, database, prefix, *wanted = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        made = subprocess.run(
            [program, "report", database, "-o", report], stdout=subprocess.DEVNULL, check=False
        )
        if made.returncode != 0:
            sys.exit(made.returncode)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1000, "height": 800}, device_scale_factor=1.5)
        page.goto(report.as_uri())
        page.add_style_tag(
            content=".drawing { margin: -12px; padding: 12px } figcaption { visibility: hidden }"
        )
        figures = {str(one.get_attribute("data-name")): one for one in page.locator("figure").all()}
        if unknown := set(wanted) - set(figures):
            sys.exit(f"there is no figure {min(unknown)}; the report has {', '.join(figures)}")
        for name in wanted or figures:
            save(figures[name].locator(".drawing"), f"{prefix}-{name}")


if __name__ == "__main__":
    main()
