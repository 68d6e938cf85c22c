"""The real program, wired to emulated panels, displays and buttons."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from gpiozero.pins.mock import MockFactory

from table.devices import wiring
from table.devices.buttons import Buttons
from table.devices.clock import Clock
from table.devices.oleds import Oleds
from table.devices.panels import Panels, open_port
from table.loop import Loop, Parts
from table.play.events import Button
from table.store.database import claim
from table.store.log import Log
from table.store.tags import TagRegistry
from table.virtual.ssd1306 import Ssd1306
from table.virtual.timing import Actor, FakeClock, InlineExecutor, Script
from table.virtual.top import TAGS, Top
from table.virtual.wire import BAUD, Wire


@dataclass
class VirtualTable:
    loop: Loop
    top: Top
    wire: Wire
    oleds: Sequence[Ssd1306]
    pins: MockFactory
    clock: Clock
    actors: list[Actor] = field(default_factory=list)

    def push(self, console: int, button: Button, *, down: bool) -> None:
        pin = self.pins.pin(wiring.BUTTON_PINS[console][button is Button.OK])
        (pin.drive_low if down else pin.drive_high)()

    def begin(self, script: Script) -> Actor:
        self.actors.append(Actor(script))
        return self.actors[-1]

    def step(self) -> None:
        for actor in self.actors:
            actor.step(self.clock.now())
        self.actors = [actor for actor in self.actors if not actor.is_done]
        self.loop.step()

    def run(self, script: Script) -> None:
        actor = self.begin(script)
        while not actor.is_done:
            self.step()


@contextmanager
def open_table(folder: Path, rng: Random, *, real_time: bool) -> Iterator[VirtualTable]:
    """The pieces of an unfinished round lie where they were left."""
    clock = Clock() if real_time else FakeClock()
    top, pins = Top(), MockFactory()
    chips = [Ssd1306() for _ in wiring.BUTTON_PINS]
    panels = {address: top.panel(address, cells) for address, cells in wiring.PANELS.items()}
    with ExitStack() as stack:
        stack.enter_context(claim(folder))
        log = stack.enter_context(closing(Log(folder)))
        tags = stack.enter_context(closing(TagRegistry(folder)))
        tags.enroll(TAGS)
        wire = stack.enter_context(closing(Wire(panels, clock)))
        port = stack.enter_context(open_port(wire.path, BAUD))
        parts = Parts(
            panels=Panels(port, wiring.PANELS, wire),
            oleds=stack.enter_context(closing(Oleds(chips))),
            buttons=stack.enter_context(closing(Buttons(wiring.BUTTON_PINS, pins, clock))),
            log=log,
            tags=tags,
            clock=clock,
            beside=stack.enter_context(ThreadPoolExecutor(2) if real_time else InlineExecutor()),
        )
        loop = Loop(parts, rng)
        if live := loop.table.live:
            for cell, placed in live.layout.items():
                top.put(placed.piece, cell)
        yield VirtualTable(loop, top, wire, chips, pins, clock)
