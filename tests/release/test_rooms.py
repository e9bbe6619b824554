# SPDX-License-Identifier: MIT
"""Includes follow the table of rooms in docs/architecture.md."""
import re
from pathlib import Path

import pytest
from command import ROOT

# The command's verbs may use any part of it. Its parts share the verbs' helpers, but no verb.
ALLOWED = {
    "base": [], "raster": ["base"], "loaders": ["raster", "base"], "text": ["raster", "base"],
    "console": ["base"], "drm": ["console", "raster", "base"],
    "scene": ["text", "loaders", "raster", "base"], "include": [], "examples": [],
    "cli": ["cli/player", "cli/viewer", "cli/splash"], "cli/player": ["cli"],
    "cli/viewer": ["cli", "cli/player"], "cli/splash": ["cli", "cli/player"],
}


def room_of(path):
    return str(path.parent) if path.parts[0] == "cli" else path.parts[0]


@pytest.mark.parametrize("room", ALLOWED)
def test_includes_run_one_way(room):
    files = [path for path in (ROOT / room).rglob("*.[ch]")
             if room_of(path.relative_to(ROOT)) == room]
    assert files
    for path in files:
        for name in re.findall(r'^#include "(.*)"', path.read_text(), re.M):
            assert room_of(Path(name)) in [room, *ALLOWED[room]], f"{path} includes {name}"
            assert name != "cli/verbs.h" or room == "cli", f"{path} includes {name}"
