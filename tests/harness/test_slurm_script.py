"""What scripts/slurm asks of Slurm, against stand-ins. tests/system/slurm.sh uses a real one."""
import os
import subprocess

from product import ROOT, ProductTest

STAND_INS = {
    "scontrol": "cat config",
    "squeue": "env | grep ^SQUEUE_ >> hidden; true",
    "sbatch": 'echo "$@" >> submitted; echo 1',
    "winrate": """echo '"identity": "0", "finished": true'""",
}


class SlurmScript(ProductTest):
    def setUp(self):
        super().setUp()
        for name, script in STAND_INS.items():
            (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / name).chmod(0o755)

    def submit(self, shards, *options, config="MaxArraySize = 1001", code=4, **variables):
        """Each array with its offset. No job runs, so the script gives up after one round."""
        (self.folder / "config").write_text(config)
        (self.folder / "submitted").write_text("")
        done = subprocess.run(
            [ROOT / "scripts/slurm", "x", "--shards", str(shards), "--retries", "0", *options],
            env={**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}",
                 "WINRATE": "winrate", **variables},
            cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, code, done.stderr)
        calls = [line.split() for line in (self.folder / "submitted").read_text().splitlines()]
        for call in calls:
            self.assertEqual(sum(word.startswith(("--array", "-a")) for word in call), 1)
        return [(call[call.index("--array") + 1], int(call[-2])) for call in calls]

    def finish(self, shards):
        folder, = self.folder.glob("results/slurm-shards/*")
        for shard in shards:
            (folder / f"{shard}.db").touch()

    def test_neighbours_form_a_range(self):
        self.assertEqual(self.submit(1500), [("1-1000", 0), ("1-500", 1000)])
        self.finish([1, 3, 1000, 1499])
        self.assertEqual(self.submit(1500), [("1,3-998,1000", 1), ("1-497,499", 1001)])

    def test_no_list_is_longer_than_slurm_reads(self):
        roomy = "MaxArraySize = 100000"
        self.submit(2200, config=roomy)
        self.finish(range(2, 2200, 2))
        arrays = self.submit(2200, config=roomy)
        self.assertLess(max(len(array) for array, _ in arrays), 4096)
        shards = [offset + index for array, offset in arrays for part in array.split(",")
                  for index in range(int(part.split("-")[0]), int(part.split("-")[-1]) + 1)]
        self.assertEqual(shards, [*range(1, 2200, 2), 2200])

    def test_max_array_tasks(self):
        config = "MaxArraySize = 1001\nSchedulerParameters = defer,max_array_tasks=4,x=9"
        self.assertEqual(self.submit(6, config=config), [("1-4", 0), ("1-2", 4)])

    def test_a_throttle_is_kept_and_holds_for_all_arrays_together(self):
        for option in ["--array=%4"], ["--array", "1-9%4"], ["-a", "%4"], ["-a1-9%4"]:
            self.assertEqual(self.submit(1500, "--", *option), [("1-1000%4", 0)])
        self.assertEqual(self.submit(9, SBATCH_ARRAY_INX="1-9%4"), [("1-9%4", 0)])
        self.assertEqual(self.submit(9, "--", "--array=1-3", code=2), [])

    def test_the_users_filters_hide_no_job(self):
        self.submit(2, SQUEUE_STATES="R", SQUEUE_PARTITION="other")
        self.assertEqual((self.folder / "hidden").read_text(), "")
