"""What a policy sees: the machine, its queue and its running jobs."""

from __future__ import annotations

from typing import Any

import numpy

# The kinds of event, and the numbers that tell of one, as Session.java has them.
_ARRIVED, _STARTED, _ENDED, _REMOVED, _CORRECTED = range(5)
_EVENT = 8


class Job:
    """What a scheduler knows of a job. Its `run` is None until it has ended."""

    __slots__ = ("row", "submit", "cores", "limit", "user", "expected", "start", "run", "_session")

    def __init__(self, session: Any, users: list[str], row: int, facts: list[int]) -> None:
        self._session = session
        self.row = row
        self.submit, self.cores, limit, user = facts
        self.limit: int | None = limit if limit >= 0 else None
        self.user: str | None = users[user] if user >= 0 else None
        #: The run time to plan with: the prediction until that is outlived, and else the limit.
        self.expected = limit
        self.start: int | None = None
        self.run: int | None = None

    @property
    def id(self) -> str:
        """The job's id in the log."""
        return self._session.id(self.row)

    def __repr__(self) -> str:
        return f"<job {self.id} of {self.cores} cores>"


class Site:
    """A machine at one instant. A policy looks at it, and calls `start`."""

    def __init__(self, session: Any) -> None:
        self._session = session
        self._users = list(session.users())
        self._waiting: dict[int, Job] = {}
        self._running: dict[int, Job] = {}
        self.cores: int = session.cores()
        self.free = self.cores
        self.now = 0

    @property
    def queue(self) -> list[Job]:
        """The waiting jobs, in the order of their arrival."""
        return list(self._waiting.values())

    @property
    def running(self) -> list[Job]:
        """In the order of their starts."""
        return list(self._running.values())

    def fits(self, job: Job) -> bool:
        """True if a waiting job can start now. On named nodes that takes more than free cores."""
        return job.cores <= self.free and job.row in self._waiting and self._session.fits(job.row)

    def start(self, job: Job) -> None:
        """Starts a waiting job, which must fit."""
        free = self._session.start(job.row) if job.row in self._waiting else -1
        if free < 0:
            reason = "does not fit" if job.row in self._waiting else "does not wait"
            raise ValueError(f"Job {job.id} {reason} at {self.now}. It needs {job.cores} cores, and {self.free} are free.")
        self.free = free
        self._started(job.row, self.now)

    def _started(self, row: int, time: int) -> None:
        self._running[row] = job = self._waiting.pop(row)
        job.start = time

    def advance(self) -> bool:
        """Goes on to the next instant at which something happens while a job waits. False at the end."""
        told = self._session.advance()
        if len(told) == 0:
            return False
        self.now, self.free, *events = numpy.asarray(told).tolist()
        for at in range(0, len(events), _EVENT):
            kind, row, time, expected, *facts = events[at : at + _EVENT]
            if kind == _ARRIVED:
                self._waiting[row] = job = Job(self._session, self._users, row, facts)
                job.expected = expected
            elif kind == _STARTED and row in self._waiting:
                self._started(row, time)
            elif kind == _ENDED:
                job = self._running.pop(row)
                job.run = time - job.start
            elif kind == _REMOVED:
                del self._waiting[row]
            elif kind == _CORRECTED:
                self._running[row].expected = expected
        return True
