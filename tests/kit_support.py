"""Calling the browser kit from tests. Needs Node."""

import json
import os
import subprocess

from support import ROOT, program

KIT = ROOT / "spiderbank" / "web" / "kit"


def kit(calls, zone="UTC", folder=KIT):
    arguments = [program("node"), ROOT / "tests" / "kit_driver.js", folder / "index.js"]
    output = subprocess.check_output(
        arguments,
        input=json.dumps(calls),
        encoding="utf-8",
        env=os.environ | {"TZ": zone},
        timeout=300,
    )
    return json.loads(output)
