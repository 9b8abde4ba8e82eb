#!/usr/bin/env python3
"""EASY backfilling as a Python function. It prints the total wait in seconds.

Usage: easy.py LOG
"""
import sys

import schedwright


def reservation(site, job):
    """When the job is expected to fit, and how many cores it leaves over then."""
    shadow, spare = site.now, site.free - job.cores
    for end, cores in sorted((other.start + other.expected, other.cores) for other in site.running):
        if spare >= 0 and end > shadow:
            break
        shadow, spare = end, spare + cores
    return shadow, spare


def easy(site):
    queue = site.queue
    while queue and site.fits(queue[0]):
        site.start(queue.pop(0))
    if len(queue) < 2 or site.free == 0:
        return
    shadow, spare = reservation(site, queue[0])
    for job in queue[1:]:
        # A job that is still running at the reservation must make do with the spare cores.
        lasting = job.cores if site.now + job.expected > shadow else 0
        if lasting <= spare and site.fits(job):
            spare -= lasting
            site.start(job)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        print(round(schedwright.simulate(sys.argv[1], easy).metrics["totalWait"]))
    except schedwright.InputError as fault:
        sys.exit(str(fault))
