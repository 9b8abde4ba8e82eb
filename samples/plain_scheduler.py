#!/usr/bin/env python3
"""A scheduler short enough to read, to check Schedwright's results against.

Usage: plain_scheduler.py LOG.swf[.gz] fcfs|easy|sjbf

It prints the total wait in seconds, which must equal `totalWait` of `schedwright simulate --json`.
"""
import collections
import gzip
import math
import sys

Job = collections.namedtuple("Job", "submit run cores limit number")


def read(path):
    """The machine's cores, and the jobs that can be replayed on it in their order of arrival."""
    machine, jobs = 0, []
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", errors="replace") as log:
        for cells in map(str.split, log):
            if cells[:2] == [";", "MaxProcs:"]:
                machine = int(cells[2])
            elif cells and not cells[0].startswith(";"):
                submit, run, allocated, asked, limit = (int(float(cells[i])) for i in (1, 3, 4, 7, 8))
                limit = limit if limit > 0 else run
                jobs.append(Job(submit, min(run, limit), asked if asked > 0 else allocated, limit, len(jobs)))
    usable = [job for job in jobs if job.submit >= 0 and job.run > 0 and 0 < job.cores <= machine]
    return machine, sorted(usable, key=lambda job: job.submit)


def free_at(time, machine, running):
    """The cores that are sure to be free then, since no job outlives its limit."""
    return machine - sum(job.cores for job, start in running.items() if start + job.limit > time)


def schedule(now, machine, queue, running, policy):
    """One pass, which moves jobs from the queue to the running ones."""

    def start(job):
        queue.remove(job)
        running[job] = now

    while queue and queue[0].cores <= free_at(now, machine, running):
        start(queue[0])
    if policy == "fcfs" or not queue:
        return
    # The first job is promised the earliest time at which it fits. Others may start if it still does.
    first = queue[0]
    ends = sorted(begun + job.limit for job, begun in running.items())
    promised = next(end for end in ends if free_at(end, machine, running) >= first.cores)
    for job in sorted(queue[1:], key=lambda job: job.limit if policy == "sjbf" else 0):
        harmless = now + job.limit <= promised or free_at(promised, machine, running) - job.cores >= first.cores
        if harmless and job.cores <= free_at(now, machine, running):
            start(job)


def total_wait(machine, jobs, policy):
    coming, queue, running, total = collections.deque(jobs), [], {}, 0
    while coming or running:
        now = min([start + job.run for job, start in running.items()] + [coming[0].submit if coming else math.inf])
        for job in [job for job, start in running.items() if start + job.run == now]:
            total += running.pop(job) - job.submit
        while coming and coming[0].submit == now:
            queue.append(coming.popleft())
        schedule(now, machine, queue, running, policy)
    return total


if __name__ == "__main__":
    if sys.argv[2:] not in (["fcfs"], ["easy"], ["sjbf"]):
        sys.exit(__doc__)
    print(total_wait(*read(sys.argv[1]), sys.argv[2]))
