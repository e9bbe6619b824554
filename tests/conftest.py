# SPDX-License-Identifier: MIT
import pytest

pytest.register_assert_rewrite("command")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_own_socket(monkeypatch):
    """In the test's own folder, so that no test can reach a splash on this machine."""
    monkeypatch.setenv("SCANOUT_SOCKET", "control")
    for name in "NOTIFY_SOCKET", "PSPLASH_FIFO_DIR":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def off_the_desktop(monkeypatch):
    """So that no test can open a window on the desktop of whoever runs it."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "SCANOUT_DEVICE",
                 "SCANOUT_WINDOW_SCALE", "SCANOUT_WINDOW_FOLDER"):
        monkeypatch.delenv(name, raising=False)
