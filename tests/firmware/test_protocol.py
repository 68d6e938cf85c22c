import re
from pathlib import Path
from random import Random

import pytest

from firmware import frames, protocol
from firmware.panel import Panel

UID = bytes.fromhex("047e7d51962280")  # holds both bytes that need escaping


@pytest.fixture
def shown():
    return []


@pytest.fixture
def panel(shown):
    def read_cell(cell):
        return (protocol.TAG, UID) if cell == 1 else (protocol.EMPTY, b"")

    return Panel(5, bytes(range(1, 9)), read_cell, shown.append)


def test_the_documented_exchange_is_what_a_panel_does(panel):
    page = (Path(__file__).parents[2] / "docs/protocol.md").read_text()
    lines = re.findall(r"^(host|panel) +((?:[0-9A-F]{2}\s+)+)", page, re.MULTILINE)
    sent = {"host": b"", "panel": b""}
    for side, text in lines:
        sent[side] += bytes.fromhex(text)
    assert len(lines) == 5
    assert panel.receive(sent["host"]) == sent["panel"]


def test_frames_survive_any_bytes_junk_and_splitting():
    rng, parser = Random(1), frames.Parser()
    for _ in range(500):
        payload = bytes(rng.choices(b"\x7e\x7d\x5e\x5d\x03\x00", k=rng.randrange(256)))
        frame = rng.randrange(256), rng.randrange(256), payload
        stream = rng.randbytes(rng.randrange(900)) + frames.encode(*frame)
        cut = rng.randrange(len(stream))
        assert parser.feed(stream[:cut]) + parser.feed(stream[cut:]) == [frame]


def test_any_flipped_bit_loses_the_frame():
    sound = frames.encode(5, protocol.REPORT, UID)
    for bit in range(len(sound) * 8):
        damaged = (int.from_bytes(sound) ^ 1 << bit).to_bytes(len(sound))
        assert frames.Parser().feed(damaged) == []


def test_a_panel_answers_only_requests_to_its_own_address(panel):
    for address, kind in ((6, protocol.POLL), (frames.BROADCAST, protocol.POLL), (5, 0x55)):
        assert panel.receive(frames.encode(address, kind)) == b""
    reply = panel.receive(frames.encode(5, protocol.POLL))
    assert reply
    assert panel.receive(reply) == b""


def test_before_its_first_scan_no_cell_is_reported_empty(panel):
    ((_, _, report),) = frames.Parser().feed(panel.receive(frames.encode(5, protocol.POLL)))
    scan, _, readings = protocol.unpack_report(report)
    assert (scan, set(readings)) == (protocol.NO_SCAN, {(protocol.UNREADABLE, b"")})


def test_lights_of_the_wrong_length_are_ignored(panel, shown):
    panel.receive(frames.encode(5, protocol.LIGHTS, b"\xff" * 63))
    panel.receive(frames.encode(5, protocol.LIGHTS, b"\x01" * 64))
    assert shown == [protocol.DARK, b"\x01" * 64]


@pytest.mark.parametrize("report", [b"", bytes(20), bytes(22), bytes(20) + b"\x17\x04"])
def test_a_short_or_long_report_is_refused(report):
    with pytest.raises(ValueError, match="16 whole readings"):
        protocol.unpack_report(report)
