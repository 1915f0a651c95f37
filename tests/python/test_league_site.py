"""The routes of `league serve`: who may ask for what, and what each reply gives away."""

import io
import json
import os
import re
import sys
import time
import zipfile
from contextlib import ExitStack, closing

import pytest
from arena import wait_until
from conftest import ROOT, Holmgang
from league_site import AGENT, BROKEN, Site, token_of, zipped

# For a visitor, Ada, Alan, a revoked link and the teacher. What is in braces is Ada's, or "Spare"'s link.
PEOPLE = (None, "Ada", "Alan", "revoked", "teacher")
ACCESS = {
    "GET ": (200, 200, 200, 200, 200),
    "GET editor.js": (200, 200, 200, 200, 200),
    "GET watch": (200, 200, 200, 200, 200),
    "GET api/board": (200, 200, 200, 200, 200),
    "GET api/holder": (401, 200, 200, 401, 200),
    "GET api/starters/{language}": (401, 200, 200, 401, 200),
    "GET api/reference": (401, 200, 200, 401, 200),
    "GET api/entrants/{entrant}": (401, 200, 404, 401, 200),
    "GET api/entrants/{entrant}/matches?most=9": (401, 200, 404, 401, 200),
    "GET api/uploads/{upload}/diagnosis": (401, 200, 404, 401, 200),
    "GET api/uploads/{upload}/files": (401, 200, 404, 401, 200),
    "GET api/uploads/{upload}/download": (401, 200, 404, 401, 200),
    "GET api/replays/{match}": (401, 200, 404, 401, 200),
    "GET api/roll": (401, 403, 403, 401, 200),
    "POST api/observation": (401, 200, 404, 401, 200),
    "POST api/uploads?name=notes.txt": (401, 200, 200, 401, 403),
    "POST api/edits": (401, 200, 404, 401, 403),
    "POST api/students/{student}/link": (401, 403, 403, 401, 200),
}
NAMES = ("Ada Lovelace", "Grace Hopper", "Alan Turing", "Spare Person", "Edsger Dijkstra")
ADAS_FILES = {"bot.py": AGENT.format("first").encode(), "wéights.bin": b"\0\xff"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Ada and Grace have working agents, which have met. The link that is revoked was Ada's."""
    folder = tmp_path_factory.mktemp("site")
    cache = tmp_path_factory.getbasetemp() / "cache"
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache), "HOLMGANG_PYTHON": sys.executable}
    with closing(Site(Holmgang(folder, environment), NAMES)) as site:
        site.league.edit("aliases = false", "aliases = true")
        wait_until(lambda: site.ask(None, "api/board").json()["aliases"])
        assert site.hand_in("Ada", "Lovelace.zip", zipped(ADAS_FILES))["playing"]
        assert site.hand_in("Grace", "Hopper.py", AGENT.format("second").encode())["playing"]
        site.tokens["revoked"] = site.tokens["Ada"]
        student = site.entrant("Ada")["members"][0]["id"]
        site.tokens["Ada"] = token_of(site.ask("teacher", f"api/students/{student}/link", {}).json()["link"])
        site.settle()
        yield site


def meeting(site):
    """The id of a match between Ada and Grace."""
    return next(
        match["id"] for match in site.matches("Ada", "teacher") if match["opponent"] == "Grace Hopper"
    )


def observation_request(site, match, own=True):
    lines = site.ask("Ada", f"api/replays/{match}").body.splitlines()
    header, end = json.loads(lines[0]), json.loads(lines[-1])
    seat = next(seat for seat in range(len(header["seats"])) if (seat in header["logs"]) == own)
    return {"replay": str(match), "hash": end["result"]["hash"], "seat": seat, "tick": 0}


def test_the_table_has_every_route():
    source = (ROOT / "src/league/site/site.cpp").read_text()
    routes = re.findall(r'\{"([A-Z]+)", "([^"]*)"', source)
    assert len(routes) == source.count("&Site::")
    assert {" ".join(route) for route in routes} == {
        re.sub(r"\{\w+\}", "*", row).split("?")[0] for row in ACCESS
    }


@pytest.mark.parametrize("row", ACCESS)
def test_each_route_as_each_person(site, row):
    ada = site.entrant("Ada")
    upload, match = ada["playing"]["id"], meeting(site)
    student = site.ask("teacher", "api/roll").json()["entries"][3]["members"][0]["id"]
    method, path = row.format(
        language="python", entrant=ada["id"], upload=upload, match=match, student=student
    ).split(" ")
    body = None if method == "GET" else {"base": upload, "files": [{"path": "wéights.bin", "text": None}]}
    if path == "api/observation":
        body = observation_request(site, match)
    replies = [site.ask(who, path, body) for who in PEOPLE]
    assert tuple(reply.status for reply in replies) == ACCESS[row]
    for who, reply in zip(PEOPLE[:-1], replies, strict=False):
        secrets = [b"Hopper", b"second-print", os.fsencode(site.holmgang.folder)]
        secrets += [] if who == "Ada" else [b"Lovelace", b"first-print"]
        assert [secret for secret in secrets if secret in reply.body] == [], who


def test_a_replay_has_only_its_readers_private_matter(site):
    match = meeting(site)
    for who, words in {"Ada": {"first"}, "Grace": {"second"}, "teacher": {"first", "second"}}.items():
        stream = site.ask(who, f"api/replays/{match}").body.decode()
        for kind in ("print", "state", "drawing", "order"):
            assert set(re.findall(rf"(first|second)-{kind}", stream)) == words, (who, kind)
        names = {seat["name"] for seat in json.loads(stream.splitlines()[0])["seats"]}
        key = "name" if who == "teacher" else "public_name"
        assert names == {site.entrant(one)[key] for one in ("Ada", "Grace")}
        assert ("Lovelace" in stream) == (who == "teacher")


def test_an_opponents_observations_are_for_the_teacher_alone(site):
    request = observation_request(site, meeting(site), own=False)
    assert site.ask("Ada", "api/observation", request).status == 403
    for who in ("Grace", "teacher"):
        assert "builders" in json.loads(site.ask(who, "api/observation", request).json()["json"])


def test_the_board_has_aliases_and_intervals(site):
    standings = [row for row in site.ask(None, "api/board").json()["standings"] if row["rank"]]
    assert {row["name"] for row in standings} == {
        site.entrant(who)["public_name"] for who in ("Ada", "Grace")
    }
    assert all(row["low"] < row["elo"] < row["high"] for row in standings)


def test_a_download_is_what_was_handed_in_and_is_never_a_page(site):
    reply = site.ask("Ada", f"api/uploads/{site.entrant('Ada')['playing']['id']}/download")
    with zipfile.ZipFile(io.BytesIO(reply.body)) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == ADAS_FILES

    page = b"<script>alert(1)</script>"
    upload = site.hand_in("Alan", 'a";b.html', page)
    reply = site.ask("teacher", f"api/uploads/{upload['id']}/download")
    assert (reply.body, reply.headers["Content-Type"]) == (page, "application/octet-stream")
    assert reply.headers["Content-Disposition"] == "attachment; filename*=UTF-8''a%22%3Bb.html"
    assert reply.headers["X-Content-Type-Options"] == "nosniff"


def test_a_broken_edit_shows_its_line_and_keeps_the_files_that_are_no_text(site):
    playing = site.entrant("Ada")["playing"]["id"]
    files = site.ask("Ada", f"api/uploads/{playing}/files").json()
    assert [file["text"] is None for file in files] == [False, True]
    files[0]["text"] = BROKEN
    site.ask("Ada", "api/edits", {"base": playing, "files": files}).json()
    upload = site.verdict("Ada")
    assert upload["trial"] == "broken"
    assert site.entrant("Ada")["playing"]["id"] == playing
    assert site.ask("Ada", f"api/uploads/{upload['id']}/files").json() == files
    fault = site.ask("Ada", f"api/uploads/{upload['id']}/diagnosis").json()["fault"]
    assert (fault["file"], fault["line"], fault["source"].strip()) == ("bot.py", 6, "me.move_to(nowhere)")


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("api/edits", {"files": [{"path": "../bot.py", "text": ""}]}, 400),
        ("api/edits", {"files": [{"path": "bot.py", "text": None}]}, 400),
        ("api/edits", {"files": []}, 400),
        ("api/edits", b"{", 400),
        ("api/uploads", b"x", 400),
        ("api/uploads?name=bot.zip", b"x", 400),
        ("api/starters/cobol", None, 400),
        ("api/replays/1x", None, 404),
        ("api/uploads/99999999999999999999/files", None, 404),
        ("api/catalogue", None, 404),
    ],
)
def test_a_bad_request_is_refused_and_stores_nothing(site, path, body, status):
    before = site.entrant("Grace")["history"]
    assert site.ask("Grace", path, body).status == status
    assert site.entrant("Grace")["history"] == before


def test_the_link_and_the_size_are_checked_before_the_body(site):
    for who, size, status in ((None, 9, 401), ("revoked", 9, 401), ("Grace", 2**24 + 1, 413)):
        with closing(site.announce(who, size)) as connection:
            assert connection.getresponse().status == status


def test_stalled_uploads_hold_up_only_their_sender(site):
    def fetch(who):
        return site.ask(who, f"api/uploads/{site.entrant(who)['playing']['id']}/files").status

    with ExitStack() as stalled:
        for _ in range(40):
            stalled.enter_context(closing(site.announce("Grace", 2**24)))
        wait_until(lambda: fetch("Grace") == 429)
        assert fetch("Ada") == 200
        assert site.matches("Grace")
    wait_until(lambda: fetch("Grace") == 200)


def test_uploads_in_quick_succession_are_told_to_wait(site):
    for _ in range(100):
        reply = site.ask("Edsger", "api/uploads?name=notes.txt", b"x")
        if reply.status != 200:
            break
    assert reply.status == 429
    assert int(reply.headers["Retry-After"]) > 0


def test_a_visitor_loads_little_and_only_once(site):
    page = site.ask(None, "")
    assert int(page.headers["Content-Length"]) < 30_000
    assert site.ask(None, "", **{"Accept-Encoding": "identity"}).body == page.body
    again = site.ask(None, "", **{"If-None-Match": page.headers["ETag"]})
    assert (again.status, again.body) == (304, b"")


def test_the_board_shows_no_email(holmgang):
    with closing(Site(holmgang, ["Ada"], "--set=time_limit=1")) as site:
        holmgang.write("new.csv", "name,email\nAda,ada@example.edu\nAda,other@example.edu\n")
        site.league("roster", "new.csv")
        site.hand_in("Ada", "bot.py", AGENT.format("first").encode())
        site.settle()
        [row] = (row for row in site.ask(None, "api/board").json()["standings"] if row["rank"])
        assert re.fullmatch(r"Ada \(\w+ \w+\)", row["name"])
        assert b"example.edu" not in site.ask("Ada", f"api/replays/{site.matches('Ada')[0]['id']}").body


def test_the_final_is_hidden_while_anyone_can_upload(holmgang):
    with closing(Site(holmgang)) as site:
        site.hand_in("Ada", "bot.py", AGENT.format("first").encode())
        site.league.edit(r"\[extensions\]", '[extensions]\n"Alan Turing" = "2999-01-01 00:00"')
        soon = time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(time.time() + 1))
        site.league.edit(r"# deadline = .*", f'deadline = "{soon}"')

        def finals(reader):
            return [match["id"] for match in site.matches("Ada", reader) if match["kind"] == "final"]

        wait_until(lambda: finals("teacher"))
        match = finals("teacher")[0]
        assert finals("Ada") == []
        assert site.ask("Ada", f"api/replays/{match}").status == 404
        assert site.ask("Ada", "api/observation", {"replay": str(match)}).status == 404
        site.league.edit('"Alan Turing" = .*', "")
        wait_until(lambda: site.ask("Ada", f"api/replays/{match}").status == 200)
