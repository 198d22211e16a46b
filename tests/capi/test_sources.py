"""A rule for the code that goes into the libraries."""

import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class SourcesTest(unittest.TestCase):
    def test_hash_tables_are_those_that_survive_a_failed_allocation(self):
        users = [str(path.relative_to(ROOT)) for folder in ("frontend", "backends", "capi")
                 for path in (ROOT / folder).rglob("*")
                 if path.suffix in (".cc", ".h") and "absl::flat_hash_" in path.read_text()]
        self.assertEqual(users, ["frontend/hash_map.h"])


if __name__ == "__main__":
    unittest.main()
