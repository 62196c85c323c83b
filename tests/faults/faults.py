"""The faults. Each takes a LedgerRun and a seeded generator, and raises AssertionError where Warpline fails it."""

import os
import shutil
import signal
import subprocess
import time

from command_case import WARPLINE
from ledger_run import HANG_S, expect

WINDOW = WARPLINE.parent / "warpline-gui"
READERS = (
    ["show", "summary"],
    ["show", "kernels"],
    ["show", "launches"],
    ["show", "api", "--by", "event"],
    ["show", "kernels", "--from", "0.1"],
    ["show", "calltree"],
    ["advise"],
)


def run_partly(run, dice, *options):
    """Starts a run, and returns its recorder at a random launch. A tenth of the runs outlast a commit."""
    launches = dice.randint(20_000, 40_000) if dice.random() < 0.1 else dice.randint(1, 4000)
    recorder = run.record(launches, *options)
    run.wait_for_launch(dice.randint(0, launches))
    return recorder


def interrupt(run, dice):
    recorder = run_partly(run, dice, *dice.choice([[], ["--live"]]))
    recorder.kill()
    recorder.wait()
    run.wait_for_program()


def kill_soon(process, dice, longest_s):
    time.sleep(dice.uniform(0, longest_s))
    process.kill()
    process.wait()


def damage(path, dice):
    """In or from a byte that is in use, since most of these files is zeros."""
    content = bytearray(path.read_bytes())
    kind = dice.choice(["bit", "bit", "bit", "zeros", "noise", "repeat", "cut"])
    place = dice.randrange(max(len(content), 1))
    for _ in range(100_000 if content else 0):
        if content[place]:
            break
        place = dice.randrange(len(content))
    place = place if dice.random() < 0.8 else place // 65536 * 65536 + dice.randrange(32)  # Headers start there.
    length = max(min(dice.choice([4, 512, 4096, 131072]), len(content) - place), 0)
    with open(path, "r+b") as file:
        file.seek(place)
        if kind == "cut":
            file.truncate()
        elif kind == "bit":
            file.write(bytes(byte ^ 1 << dice.randrange(8) for byte in content[place : place + 1]))
        else:
            other = content[max(place - length, 0) :][:length]
            file.write({"zeros": bytes(length), "noise": dice.randbytes(length), "repeat": other}[kind])


def kill_target(run, dice):
    recorder = run_partly(run, dice)
    chosen = dice.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGUSR2, signal.SIGALRM])
    subprocess.run(["kill", f"-{chosen.value}", str(run.pid)], stderr=subprocess.DEVNULL)
    status = recorder.wait(HANG_S)
    expect(status in (0, 128 + chosen) and run.check()["complete"] == (status == 0), status)


def kill_recorder(run, dice):
    interrupt(run, dice)
    run.check()


def kill_recorder_as_it_ends(run, dice):
    recorder = run.record(dice.randint(1, 4000))
    run.wait_for_program()
    kill_soon(recorder, dice, 0.03)
    run.check()


def kill_both(run, dice):
    recorder = run_partly(run, dice)
    subprocess.run(["kill", "-9", *map(str, dice.sample([run.pid, recorder.pid], 2))], stderr=subprocess.DEVNULL)
    recorder.wait()
    run.check()


def kill_recovery(run, dice):
    interrupt(run, dice)
    for _ in range(dice.randint(1, 3)):
        kill_soon(run.start(WARPLINE, "show", "summary", run.path.name), dice, 0.06)
    run.check()


def kill_window(run, dice):
    """While it follows a run, recovers one, or shows a finished one."""
    if dice.random() < 0.5:
        recorder = run.record(dice.randint(5000, 20_000), "--live")
        kill_soon(run.start(WINDOW, run.path.name), dice, 0.8)
        expect(recorder.wait(HANG_S) == 0 and run.check()["complete"])
    else:
        interrupt(run, dice)
        kill_soon(run.start(WINDOW, run.path.name), dice, 0.6)
        run.check()


def fill_disk(run, dice):
    """The run folder is moved out of the small file system afterwards, as by a user who frees no space."""
    script = f"""mkdir small && mount -t tmpfs -o size={dice.randint(64, 5000)}k small small && cd small || exit 99
                 "$0" "$@"; status=$?; cp -a . ..; exit $status"""
    recorder = run.record(dice.randint(1, 12_000), around=["unshare", "-rm", "sh", "-c", script])
    status = recorder.wait(HANG_S)
    if run.pid is None:
        expect(status in (2, 125) and not run.path.exists() and not run.unfinished.exists(), status)
        return
    run.wait_for_program()
    run.environment = run.environment | {"WARPLINE_TRUST_SPOOLS": "1"}  # The namespace made it another user's.
    summary = run.check(may_lose=True)
    expect(status in (0, 125) and summary["kernel_launches"] + summary["lost_events"] >= run.launches, status, summary)


def damage_spool(run, dice):
    """Under a recorder that has been held up, or that has died."""
    recorder = run_partly(run, dice)
    recorder.send_signal(signal.SIGSTOP)
    run.wait_for_program()
    for spool in run.unfinished.glob("*.spool"):
        damage(spool, dice)
    dies = dice.random() < 0.3
    recorder.send_signal(signal.SIGKILL if dies else signal.SIGCONT)
    expect(recorder.wait(HANG_S) == 0 or dies)
    run.check(may_lose=True, was_interrupted=dies)


def damage_unfinished_recording(run, dice):
    interrupt(run, dice)
    if run.unfinished.exists():
        damage(run.unfinished / "recording", dice)
    shown = [run.warpline(*words, run.path.name).returncode for words in READERS]
    if not any(shown):
        run.check(may_lose=True, was_interrupted=True, by_sqlite=False)


def damage_recording(run, dice):
    """Each command gives what it gave before, or an error."""
    expect(run.record(dice.randint(1, 6000)).wait(HANG_S) == 0)
    whole = [run.warpline(*words, run.path.name, "--format", "csv") for words in READERS]
    damage(run.path, dice)
    for words, before in zip(READERS, whole, strict=True):
        after = run.warpline(*words, run.path.name, "--format", "csv")
        expect(before.returncode == 0 and (after.returncode == 2 or after.stdout == before.stdout), words)


def usable_faults():
    faults = [kill_target, kill_recorder, kill_recorder_as_it_ends, kill_both, kill_recovery]
    faults += [damage_spool, damage_unfinished_recording, damage_recording]
    mount = ["unshare", "-rm", "mount", "-t", "tmpfs", "small", "/tmp"]
    can_mount = shutil.which("unshare") and subprocess.run(mount, stderr=subprocess.DEVNULL).returncode == 0
    return faults + [fill_disk] * bool(can_mount) + [kill_window] * os.access(WINDOW, os.X_OK)
