from contextlib import closing
from types import SimpleNamespace

import pytest

from firmware import frames, protocol
from table.devices import wiring
from table.devices.panels import Panels, open_port
from table.play.lights import Light
from table.rules.notation import parse_cell
from table.virtual.timing import FakeClock
from table.virtual.top import Top
from table.virtual.wire import BAUD, Wire

F6 = parse_cell("F6")
MIDDLE_PANEL = frozenset(wiring.PANELS[5])


@pytest.fixture
def bus():
    top = Top()
    panels = {address: top.panel(address, cells) for address, cells in wiring.PANELS.items()}
    with closing(Wire(panels, FakeClock())) as wire, open_port(wire.path, BAUD) as port:
        yield SimpleNamespace(top=top, panels=panels, sweep=Panels(port, wiring.PANELS, wire).sweep)


def test_every_cell_is_read_and_lit_in_its_own_place(bus):
    cells = wiring.GRID.cells
    bus.top.tags = {cell: bytes([n]) * (4, 7, 10)[n % 3] for n, cell in enumerate(cells)}
    lights = {cell: Light(n + 1, 0x7E, 0x03, pulses=n % 2) for n, cell in enumerate(cells)}
    assert bus.sweep(lights) == (bus.top.tags, frozenset())
    assert bus.top.lights == lights


def test_a_silent_panel_is_unknown_and_gets_its_lights_back_when_it_restarts(bus):
    lights = {F6: Light(1, 2, 3)}
    bus.sweep(lights)
    del bus.panels[5]
    assert bus.sweep(lights).unknown == MIDDLE_PANEL
    bus.panels[5] = bus.top.panel(5, wiring.PANELS[5])
    assert bus.top.lights == {}
    assert bus.sweep(lights).unknown == frozenset()
    assert bus.top.lights == lights


def test_the_report_of_a_panel_that_missed_the_scan_is_not_believed(bus, monkeypatch):
    bus.sweep({})
    bus.top.tags[F6] = b"\x01\x02\x03\x04"
    receive = bus.panels[5].receive
    scan = frames.encode(frames.BROADCAST, protocol.SCAN, b"\x02")
    monkeypatch.setattr(bus.panels[5], "receive", lambda data: receive(data.replace(scan, b"")))
    assert bus.sweep({}) == ({}, MIDDLE_PANEL)
    assert bus.sweep({}) == (bus.top.tags, frozenset())


def test_a_panel_with_another_protocol_is_named_once_and_left_alone(bus, caplog):
    def newer(data):
        hello = frames.encode(5, protocol.HELLO)
        return frames.encode(5, protocol.IDENTITY, b"\x02") if hello in data else b""

    bus.panels[5] = SimpleNamespace(receive=newer)
    assert [bus.sweep({}).unknown for _ in range(2)] == [MIDDLE_PANEL] * 2
    assert [message[:33] for message in caplog.messages] == ["Panel 5 speaks protocol 2, not 1:"]


def test_the_scan_number_wraps_without_a_gap(bus):
    assert not any(bus.sweep({}).unknown for _ in range(260))
