"""python -m tests.bench [speed] [full] [fights] [pasting] [hoards] [key] [growth] [stalls] [pace]"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.bench import fights, full_table, growth, hoards, key, pace, pasting, speed, stalls
from tests.bench.measures import Findings

PARTS = {
    "speed": speed,
    "full": full_table,
    "fights": fights,
    "pasting": pasting,
    "hoards": hoards,
    "key": key,
    "growth": growth,
    "stalls": stalls,
    "pace": pace,
}

findings = Findings()
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory(prefix="whitebox-bench-") as root:
        asyncio.run(PARTS[name].measure(findings, lambda root=root: Path(tempfile.mkdtemp(dir=root))))
sys.exit(findings.missed)
