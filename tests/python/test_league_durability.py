"""Acknowledged uploads outlast a killed server and a full disk, and nobody can hold up the queue."""

import os
import threading
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path

import pytest
from arena import wait_until
from league_site import Site, zipped
from leagues import IDLER, WORKER

pytestmark = pytest.mark.slow


def test_kill_9_loses_no_acknowledged_upload_and_play_resumes(holmgang):
    names = ["Ada", "Bob", "Cyd"]
    acknowledged = {}

    def upload_until_killed(who):
        with suppress(OSError, HTTPException):
            for number in range(9):
                code = f"{WORKER}# {who} {number}\n".encode()
                acknowledged[site.ask(who, "api/uploads?name=bot.py", code).json()["id"]] = code

    with closing(Site(holmgang, names)) as site:
        senders = [threading.Thread(target=upload_until_killed, args=[who]) for who in names]
        for sender in senders:
            sender.start()
        wait_until(lambda: len(acknowledged) >= 6)
        site.process.kill()
        site.process.wait()
        for sender in senders:
            sender.join()

        site.serve()
        for upload, code in acknowledged.items():
            assert site.ask("teacher", f"api/uploads/{upload}/download").body == code
        working = [who for who in names if site.entrant(who)["history"]]
        assert {site.verdict(who)["trial"] for who in working} == {"works"}
        site.settle()
        assert all(site.entrant(who)["mark"] is not None for who in working)
        assert site.league.sql("PRAGMA integrity_check") == [("ok",)]


def test_a_full_disk_refuses_uploads_and_play_resumes_when_there_is_room(holmgang):
    with closing(Site(holmgang, ["Ada", "Bob"])) as site:
        # The server starts again with its league on a small disk of its own.
        site.close()
        move = "cp -r league copy && mount -t tmpfs -o size=1m small league && cp copy/* league"
        site.serve("unshare", "--map-root-user", "--mount", "sh", "-c", f'{move} && exec "$@"', "sh")
        ballast = Path(f"/proc/{site.process.pid}/cwd/league/ballast")
        first = site.ask("Ada", "api/uploads?name=bot.py", WORKER.encode()).json()
        with pytest.raises(OSError, match="No space"):
            ballast.write_bytes(bytes(1 << 20))

        large = zipped({"bot.py": IDLER, "weights.bin": os.urandom(200_000)})
        refusal = site.ask("Bob", "api/uploads?name=bot.zip", large)
        assert refusal.status >= 500 and b"full" in refusal.body
        assert str(holmgang.folder).encode() not in refusal.body
        assert site.entrant("Bob")["history"] == []
        wait_until(lambda: "full" in "".join(site.ask("teacher", "api/roll").json()["troubles"]))
        assert site.entrant("Ada")["status"] != "broken"

        ballast.unlink()
        assert site.hand_in("Bob", "bot.zip", large)["playing"]
        assert site.verdict("Ada")["playing"]
        site.settle()
        assert site.ask("Ada", f"api/uploads/{first['id']}/download").body == WORKER.encode()
        assert len(site.matches("Ada")) == 5


def test_a_student_whose_trials_never_end_holds_up_nobody(holmgang):
    sleeper = "import time\ntime.sleep(3600)\n" + IDLER
    with closing(Site(holmgang, ["Ada", "Bob"])) as site:
        for number in range(5):
            site.ask("Ada", "api/uploads?name=bot.py", f"{sleeper}# {number}\n".encode()).json()
        assert site.hand_in("Bob", "bot.py", WORKER.encode())["playing"]
        site.settle()
        assert site.entrant("Bob")["mark"] is not None
        assert "waiting" in [upload["trial"] for upload in site.entrant("Ada")["history"]]
