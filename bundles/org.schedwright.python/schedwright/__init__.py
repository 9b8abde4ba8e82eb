"""Schedwright's simulator, for policies and predictors that are Python functions.

It loads the product that the command `schedwright` on the path starts. Times are seconds.
"""

from ._java import InputError
from .run import Result, simulate
from .site import Job, Site

__all__ = ["InputError", "Job", "Result", "Site", "simulate"]
