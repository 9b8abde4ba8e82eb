"""Starts Java within this process, so that no other process can be left behind."""

from __future__ import annotations

import contextlib
import json
import logging
import os
import pathlib
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from typing import Any

import jpype


class InputError(ValueError):
    """A log, a setting or a policy that Schedwright cannot use."""


def _start() -> None:
    command = shutil.which("schedwright")
    if command is None:
        raise RuntimeError("The command schedwright is not on the path. Add the product's folder to PATH.")
    where = json.loads(subprocess.run([command, "classpath", "--json"], check=True, stdout=subprocess.PIPE).stdout)
    home = pathlib.Path(where["javaHome"])
    library = next(path for name in ("libjvm.so", "libjvm.dylib", "jvm.dll") for path in home.glob(f"*/server/{name}"))
    jpype.startJVM(
        str(library),
        "-XX:+UseSerialGC",
        "-XX:MaxRAMPercentage=60",
        "-Djava.awt.headless=true",
        *os.environ.get("SCHEDWRIGHT_JAVA_OPTIONS", "").split(),
        classpath=where["classPath"].split(os.pathsep),
        convertStrings=True,
        interrupt=False,
    )


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """Bad input becomes an InputError with the product's own message."""
    try:
        yield
    except jpype.JClass("org.schedwright.model.InputException") as fault:
        raise InputError(fault.getMessage()) from None


def open_bench(log: str | os.PathLike[str], settings: Mapping[str, object] | None) -> Any:
    """Reads a log or a study, and warns of the lines that could not be used as they stand."""
    if not jpype.isJVMStarted():
        _start()
    texts = jpype.JClass("java.util.HashMap")({path: str(value) for path, value in (settings or {}).items()})
    with plain_errors():
        bench = jpype.JClass("org.schedwright.python.internal.Bench")(os.fspath(log), texts)
        for problem in bench.problems():
            logging.getLogger("schedwright").warning("%s, %s", log, problem)
    return bench
