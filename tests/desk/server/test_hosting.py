import subprocess
import sys

from tests.support.trials.crashes import Judge, check_history, write_throughout
from tests.support.trials.hosting import DEPLOY, host
from tests.support.trials.phone import ask, once
from tests.support.trials.stage import stage


def test_two_desks_behind_nginx_lose_nothing_when_one_goes(postgres):
    with host(postgres.new_database()) as hosted:
        event = stage(hosted.desk, players=40, rounds=1, played=0)
        for port in hosted.ports:
            hosted.start_desk(port)
        hosted.start_nginx()
        link = f"/join/{event.organiser}/"
        assert ask(hosted.plain_url, link).headers["location"] == hosted.url + link

        async def sign_in(phone):
            assert "; Secure" in (await phone.sign_in(event.organiser)).headers["set-cookie"]
            return phone.cookies

        cookies = once(hosted.url, sign_in, hosted.tls)
        judges = [Judge(event, table) for table in (1, 2, 3, 4)]
        write_throughout(hosted.url, judges, lambda: hosted.lose_the_desk(event, 0.5), hosted.tls)
        assert check_history(hosted.url, event, judges, hosted.tls) == 0
        assert all(judge.acknowledged for judge in judges)

        async def open_staff_page(phone):
            phone.cookies = cookies
            return await phone.ask(f"{event.page}desk/staff/")

        page = once(hosted.url, open_staff_page, hosted.tls)
        assert f"{hosted.url}/join/{event.judges[0]}/" in page.text
        assert "max-age=31536000" in page.headers["strict-transport-security"]

        for process in hosted.processes.values():
            process.kill()
            process.wait()
        for path in (link, f"/overlay/{event.organiser}/", f"/c/club{link}"):
            assert once(hosted.url, lambda phone, path=path: phone.ask(path), hosted.tls).status == 502
        hosted.nginx.terminate()
        hosted.nginx.wait()
        logs = hosted.logs()
        assert '"/join/-" 502' in logs["judgedesk.log"]
        assert "Connection refused" in logs["error.log"]
        assert not logs["desks.log"]
        assert not [name for name, text in logs.items() if event.organiser in text]


def test_djangos_checks_for_deployment_are_clean(laptop):
    line = [sys.executable, DEPLOY.parent / "manage.py", "check", "--deploy", "--fail-level", "DEBUG"]
    environment = laptop.environment() | {"JUDGEDESK_PUBLIC_URL": "https://desk.example.org"}
    ran = subprocess.run(line, env=environment, capture_output=True, text=True, check=False)
    assert ran.stdout == "System check identified no issues (0 silenced).\n", ran.stderr
