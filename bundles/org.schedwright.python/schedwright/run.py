"""Replays a log."""

from __future__ import annotations

import contextlib
import functools
import json
import math
import os
from collections.abc import Callable, Iterator, Mapping
from types import TracebackType
from typing import TYPE_CHECKING, Any

import jpype
import numpy

from ._java import open_bench, plain_errors
from .site import Job, Site

if TYPE_CHECKING:
    import pandas

Policy = Callable[[Site], None]
Predictor = Callable[[Job, "list[Job]"], "float | None"]

_MISSING = -(2**63)


class Result:
    """A finished run."""

    def __init__(self, bench: Any, session: Any) -> None:
        self._bench = bench
        self._session = session

    @functools.cached_property
    def metrics(self) -> dict[str, float | None]:
        """By the keys of `schedwright simulate --json`, such as meanWait."""
        row = json.loads(self._session.metrics())[0]
        del row["name"]
        return row

    @functools.cached_property
    def jobs(self) -> pandas.DataFrame:
        """A row for each job, with the columns of `schedwright simulate --jobs`."""
        import pandas  # It takes longer to load than a small log takes to replay.

        return pandas.DataFrame(json.loads(self._session.jobs()))

    def save(self, study: str | os.PathLike[str], name: str = "Python") -> str:
        """Adds the schedule to a study as a scenario, and returns its name there. A new study also gets EASY."""
        with plain_errors():
            return self._bench.save(self._session, os.fspath(study), name)


class _Learner:
    """Gives a predictor each new job, with the jobs that have ended."""

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self._ended: list[Job] = []
        self._traceback: TracebackType | None = None

    @contextlib.contextmanager
    def watching(self, session: Any) -> Iterator[None]:
        self._session = session
        self._users = list(session.users())
        try:
            yield
        except BaseException as fault:
            raise fault.with_traceback(self._traceback or fault.__traceback__)

    def _job(self, row: int) -> Job:
        return Job(self._session, self._users, row, numpy.asarray(self._session.describe(row)).tolist())

    def predict(self, row: int) -> int:
        job = self._job(row)
        try:
            seconds = self._predictor(job, self._ended)
        except BaseException as fault:
            # On its way through Java, an exception loses its traceback.
            self._traceback = fault.__traceback__
            raise
        if seconds is not None and not math.isfinite(seconds):
            raise ValueError(f"The predictor gave {seconds} for job {job.id}. Return None where it cannot tell.")
        return _MISSING if seconds is None else int(1000 * min(max(seconds, 0), 1e9))

    def learn(self, row: int) -> None:
        job = self._job(row)
        job.run = self._session.ran(row)
        self._ended.append(job)


def simulate(
    log: str | os.PathLike[str],
    policy: str | Policy = "easy",
    predictor: str | Predictor | None = None,
    settings: Mapping[str, object] | None = None,
) -> Result:
    """Replays a log, or the first workload of a study.

    `policy` is a preset, a policy's file, or a function that is called with the Site whenever something happens while
    a job waits. `predictor` is an id, or a function of a new job and the jobs that have ended, which returns seconds or
    None for the time limit. `settings` are paths with their values, such as {"platform.cores": 120}.
    """
    bench = open_bench(log, settings)
    learner = _Learner(predictor) if callable(predictor) else None
    proxy = learner and jpype.JProxy("org.schedwright.simulator.Predictor$Learner", inst=learner)
    with plain_errors():
        session = bench.session("" if callable(policy) else os.fspath(policy), "" if learner else predictor or "", proxy)
        with learner.watching(session) if learner else contextlib.nullcontext():
            if callable(policy):
                site = Site(session)
                while site.advance():
                    policy(site)
            session.result()
    return Result(bench, session)
