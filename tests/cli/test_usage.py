# SPDX-License-Identifier: MIT
import os
import re
import signal
import time
from pathlib import Path

import pytest
from command import ROOT, refusal, run, start


def test_help_names_the_verbs_and_options():
    done = run("--help")
    assert done.returncode == 0
    for word in "show draw info --output --size --device --duration --fit --background".split():
        assert word in done.stdout.decode()


def test_a_verbs_help_has_only_its_own_options():
    text = run("draw", "--help").stdout
    assert b"--set" in text and b"--fit" not in text


def test_version_names_the_cpu_path():
    done = run("--version", env={**os.environ, "SCANOUT_CPU": "portable"})
    assert re.fullmatch(rb"scanout \d+\.\d+\.\d+ \(portable\)\n", done.stdout)


def test_no_verb_lists_them():
    done = run()
    assert done.returncode == 2 and b"show" in done.stderr


@pytest.mark.parametrize("line, cause", [
    ("paint a.png", "'paint' is not a verb"),
    ("show -o x.png", "show needs"),
    ("draw a b -o x.png", "'b' is an argument too many"),
    ("show a -o x.png --nonsense", "no option '--nonsense'"),
    ("show a -o x.png -Z", "no option '-Z'"),
    ("draw a -o x.png --fit cover", "no option '--fit'"),
    ("show a -o x.png --fit", "--fit needs a value"),
    ("show a -o x.png --fit big", "contain|cover"),
    ("show a -o x.png --filter best", "smooth|nearest"),
    ("show a -o x.png --background bleu", "did you mean 'blue'"),
    ("show a -o x.gif", ".png, .jpg or .ppm"),
    ("show a -o x.png --size 0x10", "--size"),
    ("show a -o x.png --size 16385x10", "16384"),
    ("show a -o x.png --size 4294967297x1", "16384"),
    ("show a -o x.png --size 10x10x10", "--size"),
    ("show a -o x.png --duration -1", "seconds"),
    ("show a -o x.png --duration nan", "seconds"),
    ("draw a -o x.png --set name", "NAME=VALUE"),
    ("show a -o x.png --device card", "cannot go with"),
    ("show a --device card --size 8x8", "--size is for"),
])
def test_wrong_usage_exits_2(line, cause):
    assert cause in refusal(*line.split(), status=2)


def test_a_name_cannot_drive_the_terminal():
    for verb in "show", "draw":
        assert "a?[2J?b%s" in refusal(verb, "a\033[2J\nb%s", "-o", "x.png")


def test_duration_ends_a_run():
    began = time.monotonic()
    done = run("draw", "-", "--device", "memory", "--duration", 0.3, stdin=b"background red")
    assert done.returncode == 0 and time.monotonic() - began >= 0.3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_stays_until_a_signal_and_then_exits_cleanly(number):
    Path("a.scene").write_text("background red")
    with start("draw", "a.scene", "--device", "memory",
               preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        status = Path(f"/proc/{process.pid}/status")
        while not int(re.search(r"SigBlk:\s*(\w+)", status.read_text())[1], 16) >> number - 1 & 1:
            assert process.poll() is None
        process.send_signal(number)
        assert process.wait(60) == 0


VERBS = "show draw testcard splash ctl plymouth info grab prerender".split()


@pytest.mark.parametrize("verb", VERBS)
def test_help_for_a_verb_ends_with_two_examples(verb):
    done = run("help", verb)
    assert done.returncode == 0 and done.stdout == run(verb, "--help").stdout
    heading, *examples = done.stdout.decode().splitlines()[-3:]
    assert heading == "Examples:"
    for example in examples:
        words = example.split()
        assert verb in words[:2]
        if verb not in ("ctl", "plymouth"):
            assert run(*words[1:], "--help").returncode == 0


def test_a_file_for_the_other_verb_is_told_so():
    assert "'scanout draw'" in refusal("show", ROOT / "examples/demo.scene", "-o", "a.png")
    assert "'scanout show'" in refusal("draw", ROOT / "examples/logo.png", "-o", "a.png")
