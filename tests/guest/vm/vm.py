# SPDX-License-Identifier: MIT
"""Boot a throwaway QEMU guest (software emulation, no network) for display tests."""

from __future__ import annotations

import fcntl
import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

# Runs in the guest: one command per line of the second serial port. The first
# port carries the kernel log, so the two never mix. It must not be PID 1: an
# orphan's SIGCHLD interrupts busybox `read`, which then loses part of the line.
RUNNER = """#!/bin/sh
exec </dev/ttyS1 >/dev/ttyS1
stty raw -echo
echo @@ready
while read -r line; do
    sh -c "$(echo "$line" | busybox xxd -r -p)" </dev/null >/run/runner.out 2>&1
    status=$?
    cat /run/runner.out; rm /run/runner.out; echo "@@status $status"
done
"""
INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
mkdir -p /dev /proc /sys /run /tmp
mount -t devtmpfs dev /dev; mount -t proc proc /proc; mount -t sysfs sys /sys
mkdir /dev/pts; mount -t devpts pts /dev/pts
for module in {modules}; do modprobe "$module"; done
{then}
"""
# On a busy host a PC's kernel would take its timer for broken. And QEMU translates a library anew
# for each address that it is loaded at, which doubles the time to start a program.
FOR_EMULATION = "no_timer_check norandmaps"


def _output(*argv: str | Path, cwd: Path | None = None) -> str:
    path = os.environ["PATH"] + ":/usr/sbin:/sbin"  # Where depmod and modprobe are.
    return subprocess.run(argv, cwd=cwd, env={**os.environ, "PATH": path}, check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def _copy(source: str | Path, root: Path, name: str | Path) -> None:
    target = root / str(name).lstrip("/")
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


@dataclass(frozen=True)
class Machine:
    """QEMU's command, the guest's ports for the log and the runner, and what adds the second."""
    qemu: str = "qemu-system-x86_64"
    log_port: str = "ttyS0"
    runner_port: str = "ttyS1"
    runner_device: str = "-serial chardev:shell"


PC = Machine()


@dataclass(frozen=True)
class Kernel:
    root: Path
    release: str


def fetch_kernel(cache: Path, meta: str = "linux-image-amd64") -> Kernel:
    """Unpack (never install) the kernel behind a Debian meta-package, once."""
    root = cache.resolve() / meta
    if not root.exists():
        depends = _output("apt-cache", "depends", meta)
        package = re.findall(r"Depends: (linux-image-\S+)", depends)[0]
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root.parent) as name:
            tree = Path(name, "tree")
            _output("apt-get", "-qq", "download", package, cwd=Path(name))
            _output("dpkg", "-x", next(Path(name).glob("*.deb")), tree)
            if not (tree / "lib").exists():
                (tree / "lib").symlink_to("usr/lib")
            _output("depmod", "-b", tree, next((tree / "lib/modules").iterdir()).name)
            if not root.exists():  # Another run may have been fetching it too.
                tree.rename(root)
    return Kernel(root, next((root / "lib/modules").iterdir()).name)


def copy_modules(kernel: Kernel, modules: Iterable[str], root: Path) -> None:
    """Those modules, and all that they need."""
    for module in modules:
        plan = _output("modprobe", "-C", "/dev/null", "-d", kernel.root, "-S", kernel.release,
                       "--show-depends", module)
        for path in re.findall(r"^insmod (\S+)", plan, re.M):
            _copy(path, root, Path(path).relative_to(kernel.root))
    for index in ("modules.order", "modules.builtin", "modules.builtin.modinfo"):
        path = f"lib/modules/{kernel.release}/{index}"
        _copy(kernel.root / path, root, path)
    for packed in root.rglob("*.ko.xz"):  # Far quicker here than under emulation.
        _output("xz", "-df", packed)
    _output("depmod", "-b", root, kernel.release)


def build_initramfs(target: Path, kernel: Kernel, *, load: Sequence[str] = (),
                    modules: Iterable[str] = (), binaries: Iterable[Path] = (),
                    files: Mapping[str, Path] | None = None,
                    then: str = "/runner; reboot -f", machine: Machine = PC) -> Path:
    """Modules in `load` are loaded at boot; those in `modules` are only included.

    `files` may replace bin/busybox with one for another architecture."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        _copy(shutil.which("busybox") or "busybox", root, "bin/busybox")
        copy_modules(kernel, (*load, *modules), root)
        for binary in binaries:
            _copy(binary, root, f"bin/{binary.name}")
            needed = subprocess.run(["ldd", binary], text=True, capture_output=True).stdout
            for library in re.findall(r"(/\S+) \(0x", needed):
                _copy(library, root, library)
        for guest_path, source in (files or {}).items():
            _copy(source, root, guest_path)
        init = INIT.format(modules=" ".join(load), then=then)
        runner = RUNNER.replace(PC.runner_port, machine.runner_port)
        for script, text in (("runner", runner), ("init", init)):
            (root / script).write_text(text)
            (root / script).chmod(0o755)
        names = "\n".join(sorted(str(path.relative_to(root)) for path in root.rglob("*")))
        with target.open("wb") as archive:
            subprocess.run(["cpio", "--quiet", "-o", "-H", "newc", "-R", "0:0"], cwd=root,
                           input=names.encode(), stdout=archive, check=True)
    return target


class VM:
    """A running guest. Use it in a `with` block; a display device needs `id=gpu`."""

    def __init__(self, kernel: Kernel, initramfs: Path, work: Path, *,
                 device: str | None = "VGA,id=gpu", append: str = "", machine: Machine = PC,
                 qemu_args: Sequence[str] = (), lifetime: int = 300, wait: bool = True) -> None:
        work.mkdir(parents=True, exist_ok=True)
        self.work, self.started, self.boot_seconds = work, time.monotonic(), 0.0
        with socket.socket(socket.AF_UNIX) as qmp, socket.socket(socket.AF_UNIX) as shell:
            for listener, name in ((qmp, "qmp"), (shell, "shell")):
                (work / name).unlink(missing_ok=True)
                listener.bind(str(work / name))
                listener.listen()
                listener.settimeout(30)
            self._process = subprocess.Popen([
                "timeout", "--foreground", str(lifetime),
                *machine.qemu.split(), "-accel", "tcg", "-nic", "none",
                "-display", "none", "-nodefaults", "-no-reboot", "-m", "512",
                "-kernel", kernel.root / f"boot/vmlinuz-{kernel.release}", "-initrd", initramfs,
                "-append", f"console={machine.log_port} quiet panic=-1 {FOR_EMULATION} {append}",
                "-chardev", f"socket,id=log,path={work}/serial,server=on,wait=off,"
                            f"logfile={work}/console.log",
                "-chardev", f"socket,id=shell,path={work}/shell",
                "-serial", "chardev:log", *machine.runner_device.split(),
                "-qmp", f"unix:{work}/qmp", *(["-device", device] if device else []), *qemu_args,
            ], stdin=subprocess.DEVNULL)
            try:
                self._qmp, self._shell = qmp.accept()[0].makefile("rw"), shell.accept()[0]
                self._qmp.readline()
                self.qmp("qmp_capabilities")
                if wait:
                    self.wait_ready()
            except BaseException:
                self.close()
                raise

    def __enter__(self) -> VM:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()

    def read_until(self, pattern: bytes, timeout: float) -> re.Match[bytes]:
        data, deadline = b"", time.monotonic() + timeout
        while not (match := re.search(pattern, data)):
            self._shell.settimeout(max(deadline - time.monotonic(), 0.001))
            if not (chunk := self._shell.recv(65536)):
                raise EOFError(f"the guest stopped; see {self.work}/console.log")
            data += chunk
        return match

    def wait_ready(self, timeout: float = 120) -> None:
        self.read_until(rb"@@ready\n", timeout)
        self.boot_seconds = time.monotonic() - self.started

    def send(self, command: str | Sequence[str]) -> None:
        """Start a shell command that may keep the guest from answering."""
        text = command if isinstance(command, str) else shlex.join(command)
        self._shell.sendall(text.encode().hex().encode() + b"\n")

    def receive(self, timeout: float = 60) -> tuple[int, str]:
        """The status of the command that was sent, and its stdout + stderr."""
        match = self.read_until(rb"@@status (\d+)\n", timeout)
        return int(match[1]), match.string[: match.start()].decode(errors="replace")

    def run(self, command: str | Sequence[str], timeout: float = 60) -> tuple[int, str]:
        self.send(command)
        return self.receive(timeout)

    def check(self, command: str) -> str:
        status, output = self.run(command)
        assert status == 0, f"{command}: {output}"
        return output

    def qmp(self, command: str, **arguments: object) -> Any:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._qmp, flush=True)
        while "event" in (reply := json.loads(self._qmp.readline())):
            pass
        if "error" in reply:
            raise RuntimeError(f"{command}: {reply['error']['desc']}")
        return reply["return"]

    def is_off(self) -> bool:
        return bool(self.qmp("query-status")["status"] == "shutdown")

    def screenshot(self, head: int = 0, device: str | None = "gpu") -> np.ndarray:
        """Rows of RGB pixels. A display that is part of the board is no `device`."""
        path = self.work / "screen.ppm"
        where = {"device": device, "head": head} if device else {}
        path.unlink(missing_ok=True)  # ext4 would write a file that is overwritten to the disk.
        self.qmp("screendump", filename=str(path), **where)
        _, size, _, rgb = path.read_bytes().split(b"\n", 3)
        width, height = map(int, size.split())
        rows = np.frombuffer(rgb, np.uint8).reshape(height, -1)  # QEMU 7.2 pads them.
        return rows[:, : width * 3].reshape(height, width, 3)

    def key(self, name: str) -> None:
        """Press and release a key or a chord, such as "esc" or "ctrl-alt-f2"."""
        self.qmp("send-key", keys=[{"type": "qcode", "data": key} for key in name.split("-")])

    def type_on_serial(self, text: str) -> None:
        with socket.socket(socket.AF_UNIX) as line:
            line.connect(str(self.work / "serial"))
            line.sendall(text.encode())
            # QEMU drops what it has not yet read when the line closes.
            deadline = time.monotonic() + 60
            while any(fcntl.ioctl(line, termios.TIOCOUTQ, bytes(4))):
                assert time.monotonic() < deadline, "the guest does not read its serial port"
                time.sleep(0.05)
            time.sleep(1)
