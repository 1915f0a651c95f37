"""A league's page in a real browser."""

from contextlib import closing

import pytest
from browsing import MARKUP
from league_site import AGENT, BROKEN, Site, token_of
from playwright.sync_api import expect

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow


@pytest.fixture
def site(app):
    with closing(
        Site(app.holmgang, ("Ada Lovelace", f"Eve {MARKUP}"), "--deadline=2999-01-01 12:00 UTC")
    ) as site:
        yield site
        app.page.close()


def visit(app, site, who):
    app.page.goto(f"{site.url}#{site.tokens[who]}")
    app.button("Sign out").wait_for()
    return app.page


def test_a_student_mends_a_broken_upload_and_leaves_no_draft_behind(app, site):
    page = visit(app, site, "Ada")
    assert site.tokens["Ada"] not in page.url
    page.locator("input[type=file]").set_input_files(app.holmgang.write("bot.py", BROKEN))
    expect(page.get_by_role("status")).to_contain_text("bot.py, line 6")
    app.button("Go to the line").click()
    expect(page.locator(".cm-lintRange-error").first).to_contain_text("me")
    code = page.get_by_label("Code of bot.py")

    app.button("New file").focus()
    for inside in (True, False):
        page.keyboard.press("Tab")
        assert code.evaluate("(code) => code === document.activeElement") == inside
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+End")
    page.keyboard.type("pass  # mine")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(app.button("Hand in")).to_be_focused()

    page.reload()
    expect(code).to_contain_text("pass  # mine")
    page.keyboard.press("Control+s")
    expect(page.get_by_role("status")).to_contain_text("Upload 2 works")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)

    page.get_by_role("link", name="Reference").click()
    expect(page.get_by_label("Code of steal_tower/_player.py")).to_contain_text("class Player")
    expect(page.locator("pre")).to_contain_text("time_limit = 40")

    visit(app, site, "Eve")
    expect(page.locator("header")).to_contain_text(MARKUP)
    assert "mine" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    app.button("Sign out").click()
    assert page.evaluate("sessionStorage.length") == 0


def test_a_dropped_file_is_handed_in_and_its_match_can_be_inspected(app, site):
    page = visit(app, site, "Ada")
    app.button("Choose a file").wait_for()
    dropped = page.evaluate_handle(
        "(text) => { const d = new DataTransfer(); d.items.add(new File([text], 'bot.py')); return d }",
        AGENT.format("first"),
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    app.button("Watch the trial").click()
    app.button("Debugger (I)").click()
    expect(page.get_by_text("first-print").first).to_be_attached()
    expect(page.get_by_role("tree", name="Observation")).to_be_attached()
    expect(app.button("Play from here")).to_have_count(0)
    page.go_back()
    with page.expect_download() as download:
        app.button("Download upload 1").click()
    assert (download.value.suggested_filename, download.value.path().read_text()) == (
        "bot.py",
        AGENT.format("first"),
    )


def test_a_visitors_phone_shows_the_board_and_the_deadline_in_its_own_zone(chromium, site):
    site.hand_in("Eve", "bot.py", AGENT.format("first").encode())
    site.settle()
    phone = {"viewport": {"width": 320, "height": 600}, "timezone_id": "Asia/Tokyo", "locale": "en-GB"}
    with closing(chromium.new_context(**phone)) as context:
        page = context.new_page()
        page.goto(site.url)
        expect(page.get_by_role("table")).to_contain_text(MARKUP)
        expect(page.locator("time")).to_contain_text("21:00")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_the_teacher_finds_who_is_broken_reads_the_code_and_replaces_the_link(app, site):
    site.hand_in("Ada", "bot.py", BROKEN.encode())
    page = visit(app, site, "teacher")
    app.button("broken 1").click()
    expect(page.get_by_role("table").first.locator("tbody tr")).to_contain_text("nowhere")
    page.get_by_role("link", name="Ada Lovelace").click()
    app.button("Read upload 1").click()
    expect(page.locator(".cm-line:has(.cm-lintRange-error)")).to_contain_text("nowhere")
    page.go_back()
    app.button("New link for Ada Lovelace").click()
    app.button("Replace it").click()
    link = page.get_by_label("Send them this link").input_value()

    expect(visit(app, site, "Ada").get_by_role("alert")).to_contain_text("has been replaced")
    app.forgive("401")
    page.goto(f"{site.url}#{token_of(link)}")
    expect(page.get_by_role("status")).to_contain_text("Upload 1 is broken")
