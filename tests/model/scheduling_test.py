"""`warpline schedule`: valid schedules, as short as an exhaustive search finds."""

import itertools
import random
import re
import unittest
from xml.etree import ElementTree

from command_case import CommandTest

SECOND = 10**9


def random_tasks(seed, count, processors, widths):
    generator = random.Random(seed)
    return {
        f"t{task}": {width: generator.randint(4, 40) // width + 2 for width in generator.sample(processors, widths)}
        for task in range(count)
    }


def optimum(tasks, processors):
    """Some order in which each task starts as early as it can, and none before the last, is optimal."""
    best = float("inf")
    for choice in itertools.product(*(widths.items() for widths in tasks.values())):
        for order in itertools.permutations(choice):
            free, start = [0] * processors, 0
            for width, seconds in order:
                start = max(start, free[width - 1])
                free = sorted([start + seconds] * width + free[width:])
            best = min(best, free[-1])
    return best


class ScheduleTest(CommandTest):
    def save(self, tasks):
        rows = [f"{name},{width},{seconds}" for name, widths in tasks.items() for width, seconds in widths.items()]
        self.write("tasks.csv", "\n".join(["task,processors,seconds", *rows, ""]))

    def makespan(self, tasks, processors, *words):
        """Of a schedule that has been checked."""
        self.save(tasks)
        rows = self.table("schedule", "tasks.csv", "--processors", processors, *words)
        self.assertCountEqual([row["task"] for row in rows], tasks)
        for row in rows:
            self.assertEqual(row["end_ns"] - row["start_ns"], tasks[row["task"]][len(set(row["processors"]))] * SECOND)
            self.assertLessEqual(set(row["processors"]), set(range(processors)))
            self.assertGreaterEqual(row["start_ns"], 0)
        for one, other in itertools.combinations(rows, 2):
            if set(one["processors"]) & set(other["processors"]):
                self.assertGreaterEqual(max(one["start_ns"], other["start_ns"]), min(one["end_ns"], other["end_ns"]))
        return max(row["end_ns"] for row in rows) / SECOND

    def test_small_cases_are_optimal_and_the_bound_is_one(self):
        for seed in range(8):
            with self.subTest(seed):
                tasks = random_tasks(seed, 5, range(1, 5), 2)
                best = optimum(tasks, 4)
                self.assertEqual(self.makespan(tasks, 4), best)
                said = self.warpline("schedule", "tasks.csv", "--processors", 4).stderr
                self.assertLessEqual(float(re.search(r"lower bound of ([\d.]+) s", said)[1]), best)

    def test_a_seed_repeats_its_schedule(self):
        self.save(random_tasks(1, 8, range(1, 7), 3))
        one, other = (self.table("schedule", "tasks.csv", "--processors", 6, "--seed", 5) for _ in range(2))
        self.assertEqual(one, other)

    def test_an_earlier_schedule_is_improved(self):
        tasks = {name: {1: 45} | widths for name, widths in random_tasks(2, 10, range(2, 9), 3).items()}
        first = self.makespan(tasks, 8)
        self.write("old.csv", self.warpline("schedule", "tasks.csv", "--processors", 8, "--format", "csv").stdout)
        self.assertLessEqual(self.makespan(tasks, 8, "--improve", "old.csv", "--seed", 9), first)
        self.assertGreater(self.makespan(tasks, 3, "--improve", "old.csv"), first)
        del tasks["t0"]
        self.assertLessEqual(self.makespan(tasks | {"new": {1: 3}}, 8, "--improve", "old.csv"), first + 3)

    def test_the_chart_keeps_names_as_text(self):
        self.write("tasks.csv", 'Plan\r\n\r\nTask;Processors;Seconds\r\n"<b>&";2;1,5\r\nother;1;1\r\n')
        words = ["schedule", "tasks.csv", "--processors", 2, "--chart", "chart.svg"]
        self.assertIn("makespan is 2.50 s", self.warpline(*words).stderr)
        self.assertIn("<b>&", "".join(ElementTree.parse(self.folder / "chart.svg").getroot().itertext()))
        self.assertIn("--force", self.warpline(*words, status=2).stderr)

    def test_bad_input(self):
        for rows, message in [
            ("a,1,-1", "tasks.csv:2: it gives -1 seconds"),
            ("a,1,1\nb,1.5,1", "tasks.csv:3: it gives 1.5 processors"),
            ("a,1,1\na,1,2", 'tasks.csv:3: it gives a second time for "a"'),
            ("a,1,1\nb,8,1", 'tasks.csv:3: "b" needs at least 8 processors'),
            ("\n".join(f"t{task},1,1" for task in range(2001)), "tasks.csv:2002: it has more than 2,000 tasks"),
            ("", "has no task"),
        ]:
            with self.subTest(message):
                self.write("tasks.csv", f"task,processors,seconds\n{rows}\n")
                self.assertIn(message, self.warpline("schedule", "tasks.csv", "--processors", 4, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
