"""The manual's recipe for nginx, with a real one on this machine and a certificate of its own."""

import http.client
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing

import pytest
from arena import wait_until
from conftest import ROOT
from league_site import AGENT, Site, zipped

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxied(holmgang):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert nginx, "there is no nginx; ./run test slow installs it"
    folder = holmgang.folder
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", "example.edu.key", "-out", "example.edu.crt"]
    subprocess.run(["openssl", *certify.split(), *files], cwd=folder, check=True, capture_output=True)
    with closing(Site(holmgang)) as site:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/league.md").read_text(), re.DOTALL)[1]
        for theirs, ours in {
            "/etc/ssl": folder,
            ":8737": f":{site.port}",
            " 443": f" 127.0.0.1:{port}",
        }.items():
            assert theirs in recipe
            recipe = recipe.replace(theirs, str(ours))
        places = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        alone = "daemon off; master_process off; pid pid; events {}"
        holmgang.write("nginx.conf", f"{alone} http {{ access_log access.log; {places} {recipe} }}")
        trust = ssl.create_default_context(cafile=folder / "example.edu.crt")
        site.connect = lambda: http.client.HTTPSConnection("127.0.0.1", port, context=trust, timeout=60)
        site.prefix, site.url = "/league/", f"https://127.0.0.1:{port}/league/"
        with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                wait_until(lambda: is_listening(port))
                yield site
            finally:
                proxy.terminate()


def test_uploads_and_refusals_pass_and_no_link_is_logged(proxied):
    large = zipped({"bot.py": AGENT.format("first"), "weights.bin": os.urandom(15 << 20)})
    assert proxied.hand_in("Ada", "my agent.zip", large)["playing"]
    with closing(proxied.announce(None, 1 << 20)) as connection:
        assert connection.getresponse().status == 401
    log = (proxied.holmgang.folder / "access.log").read_text()
    assert "/league/api/uploads" in log
    assert proxied.tokens["Ada"] not in log


def test_the_page_the_editor_and_the_viewer_work_under_a_prefix(proxied, chromium):
    with closing(chromium.new_context(ignore_https_errors=True, device_scale_factor=0.25)) as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{proxied.url.rstrip('/')}#{proxied.tokens['Ada']}")
        page.get_by_role("button", name="Python starter").click()
        page.get_by_label("Code of bot.py").wait_for()
        page.get_by_role("button", name="Hand in").click()
        page.get_by_role("button", name="Watch the trial").click()
        page.locator("canvas[data-quality]").wait_for()
    assert [url for url in asked[1:] if not url.startswith(proxied.url)] == []
