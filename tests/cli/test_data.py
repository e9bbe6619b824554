# SPDX-License-Identifier: MIT
"""--data, `ctl data` and `ctl set A=1 B=2`."""
import json
import os
import random
import re
import socket
import subprocess
from pathlib import Path

import pytest
from command import (Listening, ctl, draw, needs, peak_kib, pixels, refusal, render, run,
                     wait_until)
from PIL import Image

pytestmark = needs("JSON")

HALVES = "rect 0 0 50% 100% ${a}\nrect 50% 0 50% 100% ${b}\n"
RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


def halves(frame):
    return tuple(frame[0, 0]), tuple(frame[0, -1])


def live(*arguments, scene=HALVES, **how):
    Path("test.scene").write_text(scene)
    return Listening("draw", "test.scene", "--listen", *arguments, **how)


def send(program, text):
    program.process.stdin.write(text if isinstance(text, bytes) else text.encode())
    program.process.stdin.flush()


def await_variable(program, name, value):
    wait_until(lambda: program.variables().get(name) == value)


def variables_of(text):
    with live() as program:
        Path("data.json").write_text(text)
        ctl("data", "data.json")
        return program.variables()


@pytest.mark.parametrize("text, expected", [
    ('{"a": {"b": [7]}}', {"a.b": "7", "a.b.0": "7", "a.b.count": "1"}),
    ('["x", {"y": true}]', {"data.0": "x", "data.1.y": "yes", "data.count": "2"}),
    ('{"wind speed":1,"é/":2,"":3,"x-y.z":4}',
     {"wind_speed": "1", "__": "2", "_": "3", "x-y.z": "4"}),
    ('{"n": 21.50, "e": 1E3, "z": -0.0, "u": 18446744073709551615, "l": 0.10000000000000000001}',
     {"n": "21.50", "e": "1E3", "z": "-0.0", "u": "18446744073709551615",
      "l": "0.10000000000000000001"}),
    ('{"t": true, "f": false, "n": null, "o": {}, "e": []}',
     {"t": "yes", "f": "", "n": "", "e": "", "e.count": "0"}),
    ('{"p": [1.50, null, 3]}',
     {"p": "1.50 null 3", "p.0": "1.50", "p.1": "", "p.2": "3", "p.count": "3"}),
    (json.dumps({"s": 'Zürich 🚆 "${x}"\\\n a=b'}), {"s": 'Zürich 🚆 "${x}"\\\n a=b'}),
    ('{"s": "a\\u0000b"}', {"s": "a\ufffdb"}),
])
def test_names_and_values(text, expected):
    assert variables_of(text) == expected


@pytest.mark.parametrize("text, name", [
    ('{"a b": 1, "a_b": 2}', "a_b"), ('{"x": {"é": 1, "è": 2}}', "x._"),
    ('{"": 1, "_": 2}', "_"), ('{"a.b": 1, "a": {"b": 2}}', "a.b"),
    ('{"x": {"a": [1], "a.count": 7}}', "x.a.count"), ('{"a.b": 1, "a": {"c": 2}}', "a.b"),
    ('{"a": {"b": {"c": 1}}, "a.b": 2}', "a.b.c"),
    ('{"a.b": 1, "a.c": 2, "a-b": 3, "a.": 4}', None), ('{"a": {"c": 2}, "a.b": 1}', None),
    ('{"ab": 1, "a": 2, "a b": 3}', None),
])
def test_a_value_lost_to_a_key_of_the_same_name_is_reported(text, name):
    Path("test.scene").write_text("background red\n")
    done = run("draw", "test.scene", "--data", "-", "-o", "a.png", stdin=text.encode())
    assert done.returncode == 0
    assert re.findall(r"\$\{(.*)\}", done.stderr.decode()) == [name] * bool(name)


def flattened(value, name):
    if isinstance(value, dict):
        return {k: v for key in value for k, v in flattened(value[key], f"{name}.{key}").items()}
    if not isinstance(value, list):
        return {name: value}
    return {f"{name}.count": str(len(value)), **({} if value else {name: ""}),
            **flattened(dict(enumerate(value)), name)}


def random_value(generator, depth):
    kind = generator.randrange(3 if depth else 1)
    members = [random_value(generator, depth - 1) for _ in range(kind and generator.randrange(4))]
    return [str(generator.randrange(99)), members,
            dict(zip(generator.sample("pqrs", 4), members))][kind]


def test_a_document_replaces_what_is_under_its_keys_and_leaves_the_rest():
    generator, state = random.Random(1), {}
    with live("--data", "-", scene="background black") as program:
        for round in range(12):
            for _ in range(generator.choice([1, 2, 30])):
                document = {key: random_value(generator, 3)
                            for key in generator.sample(["k", "kk", "m"], generator.randrange(3))}
                state.update(document)
                send(program, json.dumps(document, indent=generator.choice([None, 0, 2])) + "\n")
            send(program, json.dumps({"round": str(round)}))
            await_variable(program, "round", str(round))
            assert program.variables() == {
                "round": str(round), **{k: v for key in state
                                        for k, v in flattened(state[key], key).items()}}
        assert program.finish() == (0, "")


@pytest.mark.parametrize("text", [
    '{"a":"red","b":"blue"}', '\ufeff{\r\n\t"a": "red",\r\n\r\n\t"b": "blue"\r\n}\r\n\r\n',
    '{"a":"lime"}{"a":"red"} {"b":"blue"}', '\ufeff{"a":"red"}\n\ufeff{"b":"blue"}\n'])
def test_one_frame_from_a_file_or_a_pipe(text):
    Path("data.txt").write_bytes(text.encode())
    assert halves(draw(HALVES, "--data", "data.txt", size=(4, 2))) == (RED, BLUE)
    assert halves(render("draw", "test.scene", "--data", "-", stdin=text.encode(),
                         size=(4, 2))) == (RED, BLUE)


def test_show_takes_data_too():
    Image.new("RGB", (2, 2), BLUE).save("blue.png")
    Path("frame.scene").write_text("background ${a}\nimage ${picture.path} 50% 0 size=50%x100%\n")
    Path("data.json").write_text('{"a": "red"}')
    arguments = ("show", "blue.png", "--scene", "frame.scene", "--data", "data.json")
    assert halves(render(*arguments, size=(4, 2))) == (RED, BLUE)
    with Listening(*arguments, "--listen", size=(4, 2)) as program:
        assert halves(program.screen()) == (RED, BLUE)
        Path("data.json").write_text('{"a": "lime"}')
        wait_until(lambda: halves(program.screen()) == (GREEN, BLUE))


@pytest.mark.parametrize("text, place, cause", [
    (b'{\n "a": "red",\n "b": blue\n}', "data.json:3: at column 7", "not valid JSON"),
    ('{"é": "é" "b"}'.encode(), "data.json:1: at column 11", "not valid JSON"),
    (b'{"a": "red",\n "b": "bl', "data.json:2:", "stops short"),
    (b'{"a": "red"}}', "data.json:1:", "has ended already"),
    (b'{"a": "Z\xfcrich"}', "data.json:1:", "save it as UTF-8"),
    ('{"a": 1}'.encode("utf-16"), "data.json:1:", "UTF-16"),
    (b"{'a': 'red'}", "data.json:1:", "double quotes"),
    (b"<!DOCTYPE html>", "data.json:1:", "HTML"),
    (b'"red"', "data.json:1:", "starts with { or ["),
    (b" \n", "data.json:", "empty"),
    (b'{"scanout": {"fit": 1}}', "data.json:1:", "scanout's own"),
    (b'{"id": 123456789012345678901234567890}', "data.json:1:", "put it in quotes"),
    (b"[" * 66 + b"]" * 66, "data.json:1:", "limit of 64 levels"),
    (b"[" + b"{}," * 2000000 + b"0]", "data.json:1:", "limit of 100000 values"),
    (b'{"a": "' + b"," * (9 << 20) + b'"}', "data.json:1:", "8 MiB"),
    (b'{"a": "' + b"x" * 65537 + b'"}', "data.json:1:", "64 KiB"),
    (b'{"' + b"x" * 256 + b'": 1}', "data.json:1:", "255 characters"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_bad_document_is_one_line_and_loses_no_file(text, place, cause):
    Path("test.scene").write_text(HALVES)
    Path("data.json").write_bytes(text)
    Path("out.ppm").write_text("kept")
    for how in ("-o", "out.ppm"), ("--check",):
        message = refusal("draw", "test.scene", "--data", "data.json", *how)
        assert place in message and cause in message
    assert Path("out.ppm").read_text() == "kept"


def test_the_limits_leave_room_for_a_large_document():
    rows = [{f"field{i}": "x" * 30 for i in range(30)} for _ in range(3000)]
    deep = "red"
    for _ in range(63):
        deep = [deep]
    Path("data.json").write_text(json.dumps({"rows": rows, "d": deep, "b": "blue"}))
    scene = HALVES.replace("${a}", "${d" + ".0" * 63 + "}")
    assert halves(draw(scene, "--data", "data.json", size=(4, 2))) == (RED, BLUE)
    with live(scene=scene) as program:
        ctl("data", "data.json")
        assert halves(program.screen()) == (RED, BLUE)


@pytest.mark.parametrize("bad", [
    "nonsense\n", '{"a": "lime", "b": \n', '{"a": "lime", "b": "bl\n', '{"a": "lime", "c": [1,\n',
    '{"a": "lime",\n', '{"a": "lime", "b": "no colour"}\n',
    '{\n  "a": "lime",\n  "b": oops,\n  "c": [\n    {"a": "lime"}\n  ]\n}\n',
    '[\n{"a": "lime"},\n{"a": oops},\n{"a": "lime"}\n]\n',
    '[{"a": oops},\n{"a": "lime"},\n{"a": "lime"}]\n'])
def test_in_a_pipe_a_bad_document_costs_one_line_and_nothing_else(bad):
    with live("--data", "-") as program:
        send(program, '{"a": "red"}\n')
        await_variable(program, "a", "red")
        send(program, bad + '{"c": "first"}\n{"d": "second"}\n')
        await_variable(program, "d", "second")
        assert program.variables() == {"a": "red", "c": "first", "d": "second"}
        assert halves(program.screen()) == (RED, BLACK)
        status, errors = program.finish()
        assert status == 0 and errors.count("\n") == 1 and re.match(
            r"standard input:[2-4]: ", errors), errors


def test_a_document_may_be_cut_anywhere():
    with live("--data", "-") as program:
        for byte in '\ufeff{"s": "é🚆\\ud83d\\ude86", "n": 1.50}'.encode():
            send(program, bytes([byte]))
            ctl("ping")
        await_variable(program, "n", "1.50")
        assert program.variables()["s"] == "é🚆🚆"


def test_a_file_is_followed_from_before_it_exists():
    path = Path("data.json")
    with live("--data", path) as program:
        assert "data.json" in program.process.stderr.readline().decode()
        path.write_text('{"a": "red", "b": "blue"}')
        wait_until(lambda: halves(program.screen()) == (RED, BLUE))
        Path("new").write_text('{"a": "lime", "b": "bl')
        os.rename("new", path)
        assert program.process.stderr.readline().startswith(b"data.json:1: ")
        assert halves(program.screen()) == (RED, BLUE)
        path.write_text('{"a": "lime"}')
        wait_until(lambda: halves(program.screen()) == (GREEN, BLUE))
        assert program.finish() == (0, "")


def test_a_fifo_takes_one_writer_after_another():
    os.mkfifo("fifo")
    with live("--data", "fifo") as program:
        for key, color in ("a", "red"), ("b", "blue"):
            Path("fifo").write_text(json.dumps({key: color}))
        wait_until(lambda: halves(program.screen()) == (RED, BLUE))


@pytest.mark.parametrize("bad", ["Bad Gateway", '{"a": "li', '{"a":\n', '{"a":\n1 1}\n'])
def test_a_writer_that_fails_costs_the_next_nothing(bad):
    os.mkfifo("fifo")
    with live("--data", "fifo") as program:
        Path("fifo").write_text(bad)
        assert program.process.stderr.readline().startswith(b"fifo:")
        wait_until(program.is_idle)
        Path("fifo").write_text(' {"a": "red"}')
        await_variable(program, "a", "red")
        wait_until(program.is_idle)
        assert program.finish() == (0, "")


def test_in_a_burst_a_value_that_the_scene_refuses_costs_only_its_document():
    with live("--data", "-") as program:
        send(program, '{"kept": 1}\n{"lost": 1, "a": "nonsense"}\n{"a": "red"}\n' +
             "".join(f'{{"n": {n}}}\n' for n in range(30)))
        await_variable(program, "n", "29")
        assert program.variables() == {"kept": "1", "a": "red", "n": "29"}
        assert program.finish()[1].startswith("standard input:2: test.scene:1: 'nonsense'")


@pytest.mark.parametrize("how", [(), ("--watch",)])
def test_a_first_document_that_the_scene_refuses_ends_nothing(how):
    Path("data.json").write_text('{"a": "nonsense", "b": "blue"}')
    with live("--data", "data.json", *how) as program:
        assert b"data.json: test.scene:1: 'nonsense'" in program.process.stderr.readline()
        Path("data.json").write_text('{"a": "red"}')
        wait_until(lambda: halves(program.screen()) == (RED, BLACK))
        assert program.finish() == (0, "")


@pytest.mark.parametrize("scene, data", [
    ("bogus 1 2", "missing.json"), ("image no.png 0 0", "a.json")])
def test_a_scene_that_no_data_can_mend_fails(scene, data):
    Path("test.scene").write_text(scene)
    Path("a.json").write_text('{"a": 1}')
    assert run("draw", "test.scene", "--data", data, "--device", "memory").returncode == 1


def test_a_duration_ends_the_wait_for_a_writer():
    os.mkfifo("fifo")
    Path("test.scene").write_text(HALVES)
    assert "empty" in refusal("draw", "test.scene", "--data", "fifo", "-o", "a.png",
                              "--duration", 0)


def test_a_scene_that_needs_its_data_waits_for_it():
    with live("--data", "-", scene='background "#${hex}"') as program:
        program.process.stderr.readline()
        send(program, '{"hex": "f00"}')
        program.process.stdin.close()
        wait_until(lambda: run("ctl", "screenshot", "screen.ppm").returncode == 0)
        assert halves(program.screen()) == (RED, RED)
        program.process.stdin = None
    assert run("draw", "test.scene", "--data", "-", "--device", "memory").returncode == 1


@pytest.mark.parametrize("first", ['{"c": {"a": "red"}}', "{}"])
def test_what_goes_away_falls_back_to_the_scenes_own(first):
    Path("data.json").write_text(first)
    with live("--data", "data.json", scene="set c.a blue\nbackground ${c.a}") as program:
        for text, color in ('{"c": {"a": "lime"}}', GREEN), ('{"c": {}}', BLUE):
            assert run("ctl", "data", "-", stdin=text.encode()).returncode == 0
            assert halves(program.screen())[0] == color


def test_a_saved_run_ends_on_the_last_document_and_fails_for_a_bad_one():
    with live("--data", "-", "-o", "out.ppm") as program:
        send(program, "".join(f'{{"a": "#{i % 4096:03x}"}}\n' for i in range(20000)))
        send(program, 'oops\n{"a": "red", "b": "blue"}')
        wait_until(lambda: halves(program.screen()) == (RED, BLUE))
        assert program.finish()[0] == 1
    assert halves(pixels("out.ppm")) == (RED, BLUE)


def test_names_can_come_and_go_for_ever():
    with live() as program:
        for round in range(4):
            names = {f"{round}-{i}": i for i in range(70000)}
            Path("data.json").write_text(json.dumps({"k": names}))
            ctl("data", "data.json")
        assert len(program.variables()) == 70000


def test_memory_does_not_grow_with_the_documents():
    Path("test.scene").write_text(HALVES)
    few, many = (peak_kib("draw", "test.scene", "--data", "-", "--size", "4x2", "-o", "out.ppm",
                          stdin="".join(f'{{"k": {{"{i}": 1}}}}\n' for i in range(count)).encode())
                 for count in (5000, 100000))
    assert many < few + 1024


def test_several_variables_change_together_or_not_at_all():
    with live() as program:
        ctl("set", "a=red", "b=blue", "c=two words=x\n", "d=")
        assert program.variables() == {"a": "red", "b": "blue", "c": "two words=x\n", "d": ""}
        assert "nonsense" in refusal("ctl", "set", "a=lime", "b=nonsense")
        assert "scanout's own" in refusal("ctl", "set", "a=lime", "scanout.x=1")
        assert "NAME=VALUE" in refusal("ctl", "set", "a=lime", "b", status=2)
        assert halves(program.screen()) == (RED, BLUE)
        ctl("set", "c", "x=1 y=2")
        assert program.variables()["c"] == "x=1 y=2"


def test_no_frame_has_half_of_a_document():
    with live("--data", "-", "-o", "-", size=(2, 1), stdout=subprocess.PIPE) as program:
        for level in range(1, 40):
            send(program, json.dumps(dict.fromkeys("ab", f"rgb({level},0,0)")))
            ctl("ping")
        await_variable(program, "a", "rgb(39,0,0)")
        program.finish()
        frames = program.process.stdout.read().split(b"\x89PNG")[1:]
    assert len(frames) > 1
    for frame in frames:
        Path("frame.png").write_bytes(b"\x89PNG" + frame)
        assert len(set(halves(pixels("frame.png")))) == 1


def test_the_socket_takes_json_as_it_is():
    with live() as program, socket.socket(socket.AF_UNIX) as client:
        client.connect(os.environ["SCANOUT_SOCKET"])
        client.sendall(b'data {"a": "red"}\nset b=blue c=x\\sy\ndata {"a": \n')
        replies = client.makefile()
        assert [replies.readline()[:5] for _ in range(3)] == ["ok 0\n", "ok 0\n", "error"]
        assert program.variables() == {"a": "red", "b": "blue", "c": "x y"}


def test_standard_input_serves_one_purpose():
    assert "cannot be both" in refusal("draw", "-", "--data", "-", "-o", "x.png", status=2)


def test_a_set_follows_the_data_that_it_reads():
    Path("data.json").write_text('{"red": "ff", "alarm": false}')
    scene = "set a #${red}0000\nset b blue\nset b lime if=${alarm}\n" + HALVES
    with live("--data", "data.json", scene=scene) as program:
        assert halves(program.screen()) == (RED, BLUE)
        for red, alarm, expected in ("00", True, (BLACK, GREEN)), ("ff", False, (RED, BLUE)):
            Path("data.json").write_text(json.dumps({"red": red, "alarm": alarm}))
            await_variable(program, "red", red)
            assert halves(program.screen()) == expected
        assert program.finish() == (0, "")


@pytest.mark.parametrize("text, name", [('{"東": 1, "西": 2}', "${_}"),
                                        ('{"a": [{"b c": 1, "b_c": 2}]}', "${a.0.b_c}")])
def test_keys_that_have_one_name_are_reported_once(text, name):
    with live() as program:
        Path("data.json").write_text(text)
        ctl("data", "data.json"), ctl("data", "data.json")
        status, errors = program.finish()
    assert status == 0 and errors.count("\n") == 1 and name in errors


def test_a_wrong_value_names_its_variable():
    Path("data.json").write_text('{"b": "bleu"}')
    Path("test.scene").write_text(HALVES)
    assert "${b}" in refusal("draw", "test.scene", "--data", "data.json", "-o", "a.png")
