# SPDX-License-Identifier: MIT
import re
import subprocess

from command import BUILD, ROOT, pixels


def test_the_readme_shows_hello_as_it_is():
    source = (ROOT / "examples/hello.c").read_text()
    shown = re.search(r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    assert shown == source and source.count("\n") <= 25


def test_headless():
    done = subprocess.run([BUILD / "examples/headless", "a.png"], capture_output=True, check=True)
    assert done.stdout.count(b"ok: ") == 3 and pixels("a.png")[60, 100].tolist() == [64, 208, 128]
