"""The messages between host and panel, as docs/protocol.md describes them."""

VERSION = 1
SIDE = 4
CELLS = SIDE * SIDE

# From the host.
HELLO = 0x01
SCAN = 0x02
POLL = 0x03
LIGHTS = 0x04

# From a panel. The top bit tells a reply from the echo of a request.
IDENTITY = 0x81
REPORT = 0x83

# What a cell reads.
EMPTY = 0
TAG = 1
SEVERAL = 2
UNREADABLE = 3
DEAD = 4

# How a cell's light behaves.
STEADY = 0
PULSE = 1

NO_SCAN = 0  # the scan number of a panel that has just started
LIGHT_BYTES = 4
DARK = bytes(CELLS * LIGHT_BYTES)

_LIGHTS_CHECK = 4


def pack_report(scan: int, lights_check: bytes, readings: list[tuple[int, bytes]]) -> bytes:
    cells = b"".join([bytes((state << 4 | len(uid),)) + uid for state, uid in readings])
    return bytes((scan,)) + lights_check + cells


def unpack_report(payload: bytes) -> tuple[int, bytes, list[tuple[int, bytes]]]:
    """The scan number, the lights' checksum, and each cell's state and UID."""
    readings = []
    at = 1 + _LIGHTS_CHECK
    while at < len(payload):
        end = at + 1 + (payload[at] & 0x0F)
        readings.append((payload[at] >> 4, payload[at + 1 : end]))
        at = end
    if len(readings) != CELLS or at != len(payload):
        raise ValueError("a report must hold 16 whole readings")
    return payload[0], payload[1 : 1 + _LIGHTS_CHECK], readings
