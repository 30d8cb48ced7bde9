"""A GTP bot with the one fault that its argument names. The rest is done by a real engine.

Usage: faulty_bot.py OUTFLANK FAULT
Every process that it starts is listed in the file "pids".
"""

import os
import subprocess
import sys
import time

outflank, fault = sys.argv[1:]


def start(*command, **options):
    process = subprocess.Popen(command, text=True, **options)
    with open("pids", "a") as pids:
        print(os.getpid(), process.pid, file=pids)
    return process


def misbehave():
    match fault:
        case "exit":
            sys.exit("out of ideas")
        case "silent":
            time.sleep(600)
        case "half":
            print("= d", end="", flush=True)
            time.sleep(600)
        case "garbage":
            sys.stdout.buffer.write(b"\xff\x00\x1b[2J what?\n")
            sys.stdout.flush()
        case "flood" | "endless-line" | "flood-stderr":
            stream = sys.stderr if fault == "flood-stderr" else sys.stdout
            for _ in range(20_000):
                stream.write(("x" if fault == "endless-line" else "\n") * 65536)
        case "fork":
            for _ in range(40):
                start("sleep", "600", start_new_session=True)
            time.sleep(600)
        case "memory":
            hoard = b"x" * (300 << 20)
            time.sleep(600 + len(hoard))
        case "spin" | "spin-and-exit":
            enough = time.process_time() + 0.1
            while time.process_time() < enough:
                pass
            sys.exit(time.sleep(600) if fault == "spin" else 1)
        case "edax":
            print("*** SEARCH STILL RUNNING ? (0) ***", flush=True)
        case "resign" | "pass":
            print(f"= {fault}\n", flush=True)


def refuses(line):
    match fault:
        case "no-clock":
            return line.startswith("time_")
        case "whole-seconds":
            return line.startswith("time_") and "." in line
        case "no-extensions":
            return "kata-" in line
    return line.endswith("pass\n")


engine = start(outflank, "gtp", "--depth", "1", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
if fault == "slow-start":
    time.sleep(3)
if fault == "stubborn":
    start("sleep", "600", start_new_session=True)
moves = 0
for line in sys.stdin:
    command = line.split()[0]
    moves = 0 if command == "clear_board" else moves + (command == "genmove")
    if command == "quit":
        time.sleep(600 if fault == "stubborn" else 0)
        break
    if command == "genmove" and moves == 3:
        misbehave()
    if command == "genmove" and fault == "a1":
        print("= a1\n", flush=True)
    elif command == "boardsize" and fault == "only-8x8":
        print("=\n", flush=True)
    elif command == "name" and fault == "edax":
        print("= Edax\n", flush=True)
    elif refuses(line):
        print("? syntax error\n", flush=True)
    else:
        print(line, end="", file=engine.stdin, flush=True)
        print(engine.stdout.readline() + engine.stdout.readline(), end="", flush=True)
