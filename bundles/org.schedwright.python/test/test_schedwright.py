"""Run by releng/test-manual, from an unpacked archive with `schedwright` on the path."""

import json
import pathlib
import subprocess
import sys
import tempfile
import traceback
import unittest
import warnings

import gymnasium
from gymnasium.utils.env_checker import check_env

import schedwright
import schedwright.gym

LOG = "samples/logs/beta.swf.gz"


def product(*arguments):
    return json.loads(subprocess.run(["schedwright", *arguments, "--json"], check=True, capture_output=True).stdout)


def fcfs(site):
    for job in site.queue:
        if not site.fits(job):
            return
        site.start(job)


class PythonTest(unittest.TestCase):
    def test_the_sample_is_easy(self):
        printed = subprocess.run([sys.executable, "samples/python/easy.py", LOG], check=True, capture_output=True, text=True).stdout
        self.assertEqual(int(printed), product("simulate", LOG, "--policy", "easy")["scenarios"][0]["totalWait"])

    def test_a_function_gives_the_same_jobs_as_the_preset(self):
        self.assertEqual(list(schedwright.simulate(LOG, fcfs).jobs["start"]), list(schedwright.simulate(LOG, "fcfs").jobs["start"]))

    def test_a_predictor_sees_only_the_jobs_that_have_ended(self):
        def last_two(job, ended):
            self.assertIsNone(job.run)
            own = [other.run for other in ended if other.user == job.user][-2:]
            return sum(own) / 2 if len(own) == 2 else None

        mine = schedwright.simulate(LOG, "sjbf", last_two).metrics["totalWait"]
        self.assertEqual(mine, schedwright.simulate(LOG, "easy++").metrics["totalWait"])

    def test_an_exception_keeps_its_traceback(self):
        def broken(*unused):
            return 1 / 0

        for arguments in ({"policy": broken}, {"predictor": broken}):
            try:
                schedwright.simulate(LOG, **arguments)
                self.fail("It went on")
            except ZeroDivisionError:
                self.assertIn("in broken", traceback.format_exc())

    def test_a_job_that_does_not_fit_is_refused(self):
        with self.assertRaisesRegex(ValueError, "does not fit"):
            schedwright.simulate(LOG, lambda site: [site.start(job) for job in site.queue])

    def test_a_missing_log_is_bad_input(self):
        with self.assertRaisesRegex(schedwright.InputError, "nowhere.swf"):
            schedwright.simulate("nowhere.swf")

    def test_a_saved_schedule_is_a_scenario(self):
        result = schedwright.simulate(LOG, fcfs, settings={"platform.cores": 120})
        with tempfile.TemporaryDirectory() as folder:
            study = pathlib.Path(folder, "mine.study")
            self.assertEqual([result.save(study, "mine"), result.save(study, "mine")], ["mine", "mine 2"])
            waits = {row["name"]: row["totalWait"] for row in product("run", study, "--out", f"{folder}/out", "--formats", "csv")["scenarios"]}
        self.assertEqual(waits["mine"], result.metrics["totalWait"])
        self.assertLess(waits["easy"], waits["mine"])

    def test_the_environment_passes_the_checker(self):
        with warnings.catch_warnings():
            warnings.simplefilter("error", UserWarning)
            check_env(gymnasium.make("Schedwright-v0", log=LOG).unwrapped)

    def test_taking_the_first_job_is_fcfs(self):
        env = schedwright.gym.SchedulingEnv(LOG, jobs=10**6)
        env.reset(seed=1)
        total, over = 0, False
        while not over:
            _, reward, over, _, _ = env.step(0)
            total += reward
        self.assertAlmostEqual(-total, schedwright.simulate(LOG, "fcfs").metrics["meanBoundedSlowdown"], places=6)


if __name__ == "__main__":
    unittest.main()
