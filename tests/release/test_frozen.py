# SPDX-License-Identifier: MIT
"""Files as each release took them. Each says in its comments what some pixels have to be."""
import re
from pathlib import Path

import pytest
from command import render

FROZEN = Path(__file__).parent / "frozen"


@pytest.mark.parametrize("path", sorted([*FROZEN.glob("*/*.scene"), *FROZEN.glob("*/*.conf")]),
                         ids=lambda path: f"{path.parent.name}/{path.name}")
def test_it_still_opens_whole(path):
    arguments = ["draw", path] if path.suffix == ".scene" else ["splash", "--config", path]
    data, text = path.with_suffix(".json"), path.with_suffix(".txt")
    if data.exists():
        arguments += "--data", data
    if text.exists():
        arguments = "terminal", "--scene", path, "--", "cat", text
    frame = render(*arguments, size=(400, 300))
    expected = re.findall(r"(\d+),(\d+) is (\w{6})", path.read_text())
    assert expected
    for x, y, color in expected:
        assert abs(frame[int(y), int(x)] - list(bytes.fromhex(color))).max() <= 1, (x, y, color)
