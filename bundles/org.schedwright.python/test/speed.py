"""Times the sample policy against the built-in one, and the environment's steps. Arguments: easy.py and a log."""

import subprocess
import sys
import time

import schedwright.gym


def seconds(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


sample, log = sys.argv[1:]
built_in = min(seconds("schedwright", "simulate", log, "--policy", "easy") for _ in range(3))
python = min(seconds(sys.executable, sample, log) for _ in range(3))
print(f"EASY in Python: {python:.1f} s, which is {python / built_in:.1f} times the command's {built_in:.1f} s")

env = schedwright.gym.SchedulingEnv(log)
env.reset(seed=1)
steps, start = 20_000, time.perf_counter()
for _ in range(steps):
    if env.step(0)[2]:
        env.reset()
print(f"The environment: {steps / (time.perf_counter() - start):,.0f} steps a second")
