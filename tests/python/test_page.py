"""How games' views are bundled, and put in the app's page."""

import base64
import hashlib
import re
import subprocess

import pytest
from conftest import PROGRAM
from served import Served


def games_in(page):
    """Also checks that the page's policy allows its own scripts and styles, and nothing more."""
    for element in ("script", "style"):
        texts = re.findall(rf'<{element}(?: data-game="[^"]+")?>(.*?)</{element}>', page, re.DOTALL)
        hashes = [base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in texts]
        assert re.search(rf"{element}-src ([^;]+)", page)[1].split() == [f"'sha256-{one}'" for one in hashes]
    return re.findall(r'<script data-game="([^"]+)">', page)


def test_the_app_has_every_view(arena):
    server = Served(arena, "serve")
    _, page = server.raw(f"/?token={server.token}")
    server.stop()
    assert sorted(games_in(page)) == ["paintbol", "steal-tower", "tanks"]


def test_an_exported_page_has_only_its_games_view(holmgang):
    holmgang("match", "tanks", "idle", "idle", "--set=time_limit=1", "--replay=a.hreplay")
    holmgang("replay", "export", "a.hreplay", "-o", "a.html")
    assert games_in((holmgang.folder / "a.html").read_text(encoding="utf-8")) == ["tanks"]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ('import { nope } from "holmgang"; export default { title: nope };', 'import "nope"'),
        ('export { default } from "../outside";', "its own files, not"),
        ('export default { title: "<!--" };', "may not hold the text <!--"),
        ("export const view = {};", 'import "default"'),
    ],
)
def test_a_view_that_cannot_work_is_refused_when_it_is_built(holmgang, source, complaint):
    holmgang.write("outside.ts", "export default {};")
    folder = holmgang.write("web/index.ts", source).parent
    command = ["node", PROGRAM.parent / "web/build.mjs", "view", holmgang.folder / "view", folder]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert complaint in done.stderr
