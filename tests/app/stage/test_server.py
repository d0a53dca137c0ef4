import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp

from helpers import PATIENCE_S, SAMPLES, fifthcard
from phone import sample

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


def request(address, path, headers=(), method="GET", body=None):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE_S)
    connection.request(method, path, body, dict(headers))
    return connection.getresponse()


def test_only_its_own_pages_are_answered(stage, phone):
    with stage(phone.url) as address:
        assert address.startswith("http://127.0.0.1:")
        for path, headers, welcome in (("/", {}, 200), ("/live.jpg", {}, 200), ("/socket", UPGRADE, 101)):
            assert request(address, path, headers | {"Origin": address.rstrip("/")}).status in (welcome, 204)
            for foreign in (
                {"Host": "site.example"},
                {"Origin": "http://site.example"},
                {"Origin": "null"},
                {"Origin": "http://127.0.0.1:1"},
                {"Sec-Fetch-Site": "cross-site"},
            ):
                assert request(address, path, headers | foreign).status == 403, (path, foreign)
        assert request(address, "/shared/../../server.py").status == 404


def test_uploads(stage, phone):
    with stage(phone.url, "--start", "right") as address:
        photo = request(address, "/photo", method="POST", body=(SAMPLES / "row.jpg").read_bytes())
        assert json.load(photo)["hidden"] == "QS"
        assert (
            json.load(request(address, "/photo", method="POST", body=b"words"))["refusal"]
            == "unreadable-file"
        )
        huge = request(address, "/photo", {"Content-Length": "50000001"}, "POST")
        assert (huge.status, "50 MB" in json.load(huge)["message"]) == (413, True)


async def reply_of_type(socket, kind, **fields):
    while True:
        message = await socket.receive_json(timeout=PATIENCE_S)
        if message["type"] == kind and fields.items() <= message.items():
            return message


MALFORMED = {
    "operator": [
        "{",
        "[]",
        '{"type": 3}',
        "[" * 9000,
        {"type": "dance"},
        {"type": "enter"},
        {"type": "enter", "row": [[], None]},
        {"type": "enter", "row": ["9S"] * 4},
        {"type": "set", "name": ["cue"]},
        {"type": "set", "name": "region", "value": [0, 0, 0]},
        {"type": "set", "name": "cue", "value": {}},
        {"type": "camera", "name": str(SAMPLES / "two-rounds.mp4")},
        {"type": "camera"},
    ],
    "practice": [
        {"type": "answer", "cards": []},
        {"type": "deal", "rung": []},
        {"type": "deal", "drill": "magician", "hand": [1]},
        {"type": "cue"},
    ],
}


def test_malformed_messages_are_refused_and_a_page_that_never_reads_delays_nothing(stage, phone):
    async def talk(address):
        async with aiohttp.ClientSession() as session:
            for role, messages in MALFORMED.items():
                async with session.ws_connect(f"{address}socket?role={role}") as page:
                    for message in messages:
                        await page.send_str(message if isinstance(message, str) else json.dumps(message))
                        assert len((await reply_of_type(page, "error"))["message"]) > 10
            async with session.ws_connect(f"{address}socket") as page:
                phone.show(sample("row-and-cue-card"))
                return await reply_of_type(page, "state", scene="named")

    with stage(phone.url, "--start", "left") as address:
        deaf = request(address, "/socket?role=operator", UPGRADE)
        with ThreadPoolExecutor() as pool:  # Playwright may have this thread's loop
            assert pool.submit(asyncio.run, talk(address)).result()["hidden"] == "QS"
        assert deaf.status == 101


def test_a_busy_port_is_stepped_around(stage, phone):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        stage(phone.url, port=taken.getsockname()[1]) as address,
    ):
        assert urlsplit(address).port != taken.getsockname()[1]
        assert request(address, "/operator").status == 200


def test_a_missing_video_is_refused(tmp_path):
    assert fifthcard("stage", tmp_path / "gone.mp4", "--no-browser").returncode == 2
