import json
from pathlib import Path

import pytest

from tests.cli.run import referee

LINES = Path(__file__).with_name("positions.jsonl").read_text().splitlines()


@pytest.mark.parametrize("line", LINES, ids=lambda line: json.loads(line)["name"])
def test_a_worked_position(line):
    expect = json.loads(line)["expect"]
    (answer,), status = referee(line)
    if "error_at" in expect:
        assert (answer["at"], status) == (expect["error_at"], 1)
    elif "result" in expect:
        assert (answer["result"], status) == (expect["result"], 0)
    else:
        turn = answer["turns"][-1]
        assert (turn["seat"], sorted(turn["legal"])) == (expect["seat"], sorted(expect["legal"]))
        assert (answer["result"], status) == (None, 0)
