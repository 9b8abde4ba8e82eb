"""A Gymnasium environment, in which an agent chooses the next job to start."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np

from ._java import InputError, open_bench, plain_errors
from .run import Result
from .site import Job, Site

SEEN = 128
FEATURES = ("present", "wait", "expected", "cores", "fits", "free", "queue", "user")

_DAY = 86_400
_BOUND = 10


class SchedulingEnv(gymnasium.Env):
    """An episode is so many jobs in a row, from a random place in the log, on a machine that begins empty.

    The observation has a row for each of the first 128 waiting jobs, with the FEATURES between 0 and 1. The action is
    the index of one, and an index past the queue means the first. The machine waits until that job fits, and starts it.
    The rewards of an episode add up to minus its mean bounded slowdown.
    """

    metadata: dict[str, Any] = {"render_modes": []}

    def __init__(self, log: str | os.PathLike[str], jobs: int = 256, settings: Mapping[str, object] | None = None) -> None:
        self.observation_space = gymnasium.spaces.Box(0, 1, (SEEN, len(FEATURES)), np.float32)
        self.action_space = gymnasium.spaces.Discrete(SEEN)
        self._bench = open_bench(log, settings)
        self._jobs = min(jobs, self._bench.size())
        self._session: Any = None
        self._seen: list[Job] = []

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[np.ndarray, dict[str, Any]]:
        """`options` may give the row at which the episode begins, as "first"."""
        super().reset(seed=seed)
        self.close()
        first = (options or {}).get("first", self.np_random.integers(self._bench.size() - self._jobs + 1))
        with plain_errors():
            self._bench.episode(int(first), self._jobs)
            self._session = self._bench.session("", "", None)
        self._site = Site(self._session)
        self._paid = 0.0
        if not self._site.advance():
            raise InputError(f"None of the {self._jobs} jobs from row {first} on can be replayed.")
        return self._observe()

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if not self._seen:
            raise gymnasium.error.ResetNeeded("The episode is over, or has not begun. Call reset.")
        site = self._site
        job = self._seen[action if action < len(self._seen) else 0]
        going = True
        while going and not site.fits(job) and job in site.queue:
            going = site.advance()
        if going and site.fits(job):
            site.start(job)
        if going and (site.queue or site.advance()):
            # A job's run time is not known until it ends, so the expected one stands in until the last step.
            wait = 0 if job.start is None else job.start - job.submit
            reward = -max(1, (wait + job.expected) / max(_BOUND, job.expected)) / self._jobs
            self._paid += reward
            observation, info = self._observe()
            return observation, reward, False, False, info
        return self._finish()

    def _finish(self) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        metrics = Result(self._bench, self._session).metrics
        self._session, self._seen = None, []
        info = {"action_mask": np.zeros(SEEN, np.int8), "metrics": metrics}
        return np.zeros(self.observation_space.shape, np.float32), -metrics["meanBoundedSlowdown"] - self._paid, True, False, info

    def _observe(self) -> tuple[np.ndarray, dict[str, Any]]:
        site = self._site
        queue = site.queue
        self._seen = queue[:SEEN]
        held: dict[str | None, int] = {}
        for job in site.running:
            held[job.user] = held.get(job.user, 0) + job.cores
        observation = np.zeros(self.observation_space.shape, np.float32)
        for place, job in enumerate(self._seen):
            wait = site.now - job.submit
            observation[place] = (
                1,
                wait / (wait + _DAY),
                job.expected / (job.expected + _DAY),
                job.cores / site.cores,
                site.fits(job),
                site.free / site.cores,
                len(queue) / (len(queue) + SEEN),
                held.get(job.user, 0) / site.cores,
            )
        return observation, {"action_mask": observation[:, 0].astype(np.int8)}

    def close(self) -> None:
        if self._session is not None:
            self._session.close()
        self._session, self._seen = None, []


gymnasium.register("Schedwright-v0", entry_point=SchedulingEnv)
