# SPDX-License-Identifier: MIT
"""Debian's client and ours, against Debian's daemon and ours."""
import itertools
import time

from boot import Boot

CLIENTS = {"real": "/opt/plymouth/usr/bin/plymouth", "ours": "/usr/bin/plymouth"}
DAEMONS = {
    "real": "/opt/plymouth/usr/sbin/plymouthd "
            "--kernel-command-line='splash plymouth.ignore-serial-consoles'; "
            f"{CLIENTS['real']} show-splash",
    "ours": "(setsid scanout splash >/dev/null 2>&1 &)",
}
PLAIN = """--ping; --has-active-vt; --update=a; --sysinit; --details; --ignore-keystroke=a
    --show-splash; update --status=a.service; system-update --progress=40; system-update
    system-update --progress=101; change-mode; change-mode --updates; change-mode --reboot
    change-mode --shutdown; change-mode --system-upgrade; change-mode --firmware-upgrade
    change-mode --boot-up; display-message --text=hello; message --text 'a b'
    hide-message --text=hello; pause-progress; unpause-progress; report-error; ignore-keystroke
    update-root-fs --read-write; update-root-fs --new-root-dir=/; --newroot=/; --wait --ping"""
# With the keys to type at each.
ASKING = {
    "ask-for-password --command=false --number-of-tries=2": "a\nb\n",
    "ask-for-password --command='grep -x pw' --prompt=Say": "no\npw\n",
    "ask-for-password --prompt Say": "pw\n",
    "--ask-for-password": "\n",
    "ask-question --prompt=Well --dont-pause-progress": "yes\n",
    "ask-question --command=cat": "no\n",
    "watch-keystroke --keys=ab": "cb",
    "watch-keystroke": "z",
}
LAST = """hide-splash; show-splash; --hide-splash; show-splash; deactivate; --ping; reactivate
    --wait quit; --ping; --has-active-vt; --wait; --wait quit; quit; --quit; message --text=a
    ask-question; ask-for-password; ask-for-password --command=true
    ask-for-password --command=false --number-of-tries=1; watch-keystroke"""


def lines(text):
    return [line.strip() for line in text.replace("\n", ";").split(";")]


def story(boot, client, daemon):
    boot.check(DAEMONS[daemon])
    boot.expect("splash")
    told = {f"1 {line}": boot.run(f"{client} {line}") for line in lines(PLAIN)}
    for line, keys in ASKING.items():
        boot.check(f"rm -f /run/status; ({client} {line} >/run/out 2>&1; echo $? >/run/status) &")
        for part in keys.splitlines(keepends=True):
            time.sleep(1.5)
            boot.type(part)
        boot.until("test -s /run/status")
        told[line] = boot.check("cat /run/status /run/out")
    told.update({f"{index} {line}": boot.run(f"{client} {line}")
                 for index, line in enumerate(lines(LAST))})
    boot.until("! busybox pidof plymouthd scanout")
    for ending in "quit --retain-splash", "--quit":
        boot.check(DAEMONS[daemon])
        boot.until(f"{client} --ping")
        told[ending] = boot.run(f"{client} --wait & {client} {ending}; echo $?; wait $!")
        boot.run("sleep 1; scanout ctl quit; scanout ctl recover")
        boot.until("! busybox pidof plymouthd scanout")
    return told


def test_every_verb_gives_the_same_status_and_output():
    with Boot("modules_load=bochs", wants=["gate.service"]) as boot:
        boot.until("systemctl -q is-active basic.target && udevadm settle && ls /dev/dri/card0")
        boot.check("cd /opt/plymouth/usr; cp -a lib/x86_64-linux-gnu libexec /usr/lib/ && "
                   "cp -a share/plymouth /usr/share/")
        stories = {pair: story(boot, f"timeout 30 {CLIENTS[pair[0]]}", pair[1])
                   for pair in itertools.product(CLIENTS, DAEMONS)}
    assert stories["real", "real"]["ask-for-password --prompt Say"] == "0\npw"
    for pair, told in stories.items():
        assert told == stories["real", "real"], pair
