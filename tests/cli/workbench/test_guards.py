"""Who can reach the workbench, and what it will read and run."""

import http.client
import json
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

pytestmark = pytest.mark.slow
SOCKET = "_nicegui_ws/socket.io/?EIO=4&transport=websocket"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


def ask(server, path, method="GET", **headers):
    """A path that does not start with a slash is put after the token."""
    parts = urlsplit(server.address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=60)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(method, path if path.startswith("/") else parts.path + path, headers=headers)
    response = connection.getresponse()
    body = b"" if response.status == 101 else response.read()
    connection.close()
    return response.status, body.decode(), response.headers


def test_only_its_own_page_on_this_machine_gets_in(server):
    parts = urlsplit(server.address)
    own, token = f"http://{parts.netloc}", parts.path.strip("/")
    for path, more, status in (("", {}, 200), (SOCKET, UPGRADE, 101)):
        assert ask(server, path, Origin=own, **more)[0] == status
        assert ask(server, path, Host=f"localhost:{parts.port}", **more)[0] == status
        for wrong in ("", f"/{token[:-1]}", f"/{token}x", f"/x/{token}"):
            refused = ask(server, f"{wrong}/{path}", **more)
            assert (refused[0], token in refused[1]) == (403, False)
        for header in (
            {"Host": f"studies.test:{parts.port}"},
            {"Origin": "http://studies.test"},
            {"Origin": "null"},
            {"Origin": f"http://127.0.0.1:{parts.port + 1}"},
        ):
            assert ask(server, path, **header, **more)[0] == 403
    headers = ask(server, "")[2]
    assert (headers["Set-Cookie"], headers["Referrer-Policy"]) == (None, "same-origin")
    assert "frame-ancestors 'self'" in headers["Content-Security-Policy"]

    listeners = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    assert {row[1] for row in listeners if row[1].endswith(f":{parts.port:04X}") and row[3] == "0A"} == {
        f"0100007F:{parts.port:04X}"
    }

    assert ask(server, "upload", "POST", Content_Length="1100000")[:2] == (
        413,
        "An upload must state its size, and the limit is 1,000,000 bytes.",
    )
    assert ask(server, "upload", "POST", Transfer_Encoding="chunked")[0] == 413


def test_the_browsers_ticket_leads_to_the_address_once():
    from starlette.responses import PlainTextResponse
    from starlette.testclient import TestClient

    from evenkeel.cli.workbench.guard import Guard

    guard = Guard(PlainTextResponse("inside"), "token", 8750)
    client, ticket = TestClient(guard, base_url="http://127.0.0.1:8750"), guard.ticket
    assert [client.get(f"/{ticket}").status_code for _ in range(2)] == [200, 403]


def test_a_report_is_served_only_from_the_folder_and_in_a_sandbox(server, tmp_path):
    for folder in (tmp_path, server.folder / "own"):
        folder.mkdir(exist_ok=True)
        (folder / "report.html").write_text(f"<p>{folder.name}</p>")
    (server.folder / "link").symlink_to(tmp_path)
    status, body, headers = ask(server, "report?path=own")
    assert (status, body) == (200, "<p>own</p>")
    assert headers["Content-Security-Policy"].startswith("sandbox allow-scripts; default-src 'none'")
    assert [ask(server, f"report?path={path}")[0] for path in ("..", "link", tmp_path, "own/%00")] == [404] * 4


def test_a_job_from_a_foreign_folder_runs_no_other_command_and_reads_nothing_outside(server, tmp_path):
    (tmp_path / "secret.toml").write_text("start.credits = 8\n")
    jobs = {
        "does not run this command": ["new", "harbour"],
        "does not use --out": ["run", "barrage", "--out", "elsewhere"],
        "does not use --force": ["run", "barrage", "--force"],
        "leads outside": ["run", "barrage", "--scenario", "../secret.toml"],
    }
    server.stop()
    (records := server.folder / ".workbench/jobs").mkdir()
    (records / "damaged.json").write_text("{")
    (server.folder / "click.py").write_text("raise SystemExit('imported from the folder')")
    for number, arguments in enumerate(jobs.values()):
        (records / f"{number}.json").write_text(json.dumps({"title": "", "arguments": arguments, "page": "ask"}))
    server.start()
    for number, message in enumerate(jobs):
        while (job := json.loads((records / f"{number}.json").read_text())).get("status") != "failed":
            assert job.get("status") != "done"
            time.sleep(0.1)
        assert message in job["news"]["error"]
    assert sorted(path.name for path in server.folder.iterdir() if path.name[0] != ".") == ["click.py"]


def test_a_second_workbench_and_a_taken_port_are_refused(server, tmp_path):
    def refusal(*arguments):
        command = [sys.executable, "-m", "evenkeel.cli", "serve", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stdout) == (2, "")
        return done.stderr

    assert refusal(server.folder).startswith("Error: Another workbench is open on")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Give --port another" in refusal(tmp_path / "other", "--port", taken.getsockname()[1])
