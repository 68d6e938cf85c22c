"""Which cases of a slow test run in `make test`."""

import pytest


def long_except(cases, *quick):
    """The cases, with all but the quick ones left to `make test-long`."""
    assert all(case in cases for case in quick)
    return [
        pytest.param(
            *(case if type(case) is tuple else [case]),
            marks=() if case in quick else pytest.mark.long,
        )
        for case in cases
    ]
