"""Two pupils on a real hub: they log in, practise, take a quiz and are graded."""

import re
from http import HTTPStatus

import pytest
from playwright.sync_api import expect

from escoba.cli import main
from escoba.hub.client import Hub
from tests.browser.boards import pick, press
from tests.browser.lab import LESSON, START, start
from tests.classroom import school
from tests.hub.school import TEACHER, running_hub
from tests.screens.answers import keys_for

pytestmark = [pytest.mark.hub, pytest.mark.before_release]
PUPILS = {"ana": 3, "bijan": 1}  # how many questions each will answer


def test_a_class_learns_and_takes_a_quiz(new_page, tmp_path, monkeypatch, capsys):
    roster = [("Ana", "ana"), ("بیژن", "Bijan"), ("Not enrolled", "cyra")]
    papers = school.make(tmp_path, names=roster).papers
    with running_hub(tmp_path, PUPILS) as hub:

        def command(who, *words):
            monkeypatch.setenv("JUPYTERHUB_API_TOKEN", hub.tokens[who])
            capsys.readouterr()
            status = main(["hub", *map(str, words), str(tmp_path / "quiz"), "--url", hub.url])
            return status, "".join(capsys.readouterr())

        def api(page, path):
            return page.request.get(
                hub.url + path, headers={"Authorization": f"token {hub.tokens['ana']}"}
            )

        def server_of(name):
            headers = {"Authorization": f"token {hub.tokens[TEACHER]}"}
            model = ana.request.get(f"{hub.url}/hub/api/users/{name}", headers=headers).json()
            return model["server"] and not model["pending"]

        ana = new_page()
        hub.log_in(ana, "cyra")
        expect(ana.locator(".login_error")).to_be_visible()
        hub.log_in(ana, "ana")
        hub.wait_for_lesson(ana)
        expect(ana.locator(START)).to_have_text("▶ شروع")
        start(ana)
        ana.locator(".escoba .es-onward").click()
        expect(ana.locator('div[lang="fa"] > p').last).to_have_css("text-align", "start")
        start(ana)
        checkpoint = ana.locator(".escoba", has_text="خودآزمایی")
        pick(checkpoint, "6c", "2b")
        press(checkpoint, "confirm")
        checkpoint.locator(".es-status .es-good").wait_for()

        status, said = command(TEACHER, "send")  # Bijan has never logged in
        assert status == 1 and "no pupil named cyra" in said and "quiz: 2 of 3" in said, said
        assert server_of("ana") and not server_of("bijan")
        [link] = re.findall(r"http\S+user-redirect\S+", said)

        bijan = new_page()
        with Hub(hub.url, hub.tokens[TEACHER]).files_of("bijan"):
            hub.log_in(bijan, "bijan")  # while the teacher has his server running
        assert server_of("bijan")
        hub.wait_for_lesson(bijan)
        assert api(ana, "/user/bijan/api/contents").status == HTTPStatus.FORBIDDEN
        for page, paper, count in zip((ana, bijan), papers, PUPILS.values(), strict=False):
            page.goto(link)
            hub.wait_for_lesson(page)
            expect(page.locator(LESSON)).to_contain_text(paper.person.name)
            start(page)
            for place, question in enumerate(paper.questions[:count]):
                board = page.locator(LESSON)
                press(board, f"go:{place + 1}", *keys_for(question, question.answer))
                board.locator('[data-action="next"]').wait_for()

        assert "quiz: 2 of 3" in command(TEACHER, "send")[1]  # again, which loses nothing
        assert "from 1 of 3" in command("ana", "collect", "--out", tmp_path / "only-her-own")[1]
        assert "from 2 of 3" in command(TEACHER, "collect", "--out", tmp_path / "in")[1]

    assert school.scores(tmp_path, tmp_path / "in")[:2] == ["3", "1"]
    assert [path.parts[-4] for path in hub.homes.glob("*/*/*/guest.jsonl")] == ["ana"]

    with running_hub(tmp_path, ["bijan"]) as again:  # Ana is taken off the list
        headers = {"Authorization": f"token {hub.tokens['ana']}"}
        assert (
            ana.request.post(f"{again.url}/hub/api/users/ana/server", headers=headers).status == 403
        )
        assert ana.request.get(f"{again.url}/hub/spawn", max_redirects=0).status == 403
        assert bijan.request.get(f"{again.url}/hub/home", max_redirects=0).ok
