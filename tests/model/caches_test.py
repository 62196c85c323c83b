"""`predict --table caches`, against cachegrind and against a plain simulation of random nests."""

import random
import unittest

import cachegrind
from command_case import CommandTest


def simulate(addresses, sets, ways, line):
    cache = [[] for _ in range(sets)]
    misses = 0
    for number in (address // line for address in addresses):
        lines = cache[number % sets]
        if number in lines:
            lines.remove(number)
        else:
            misses += 1
            del lines[: max(len(lines) - ways + 1, 0)]
        lines.append(number)
    return misses


class CachesTest(CommandTest):
    def test_c_nests_agree_with_cachegrind(self):
        cachegrind.build(self.folder, 100)
        for function in ("ijk", "ikj", "jki", "stencil", "transpose", "tiled", "triangle"):
            for first, last in (("4096,1,32", "65536,4,32"), ("8192,4,64", "1048576,16,64")):
                with self.subTest((function, first)):
                    accesses, *misses = cachegrind.counts(self.folder, function, first, last)
                    words = ["--function", function, "--set", "N=100", "--cache", first, "--cache", last]
                    rows = self.table("predict", cachegrind.NESTS, *words, "--table", "caches")
                    self.assertAlmostEqual(rows[0]["accesses"], accesses, delta=10)
                    self.assertEqual(rows[1]["accesses"], rows[0]["misses"])
                    for row, wanted in zip(rows, misses, strict=True):
                        self.assertAlmostEqual(row["misses"] / wanted, 1, delta=0.1)

    def test_random_nests_agree_with_a_simulation(self):
        for seed in range(40):
            pick = random.Random(seed).choice
            sets, ways, line = pick((1, 8, 12, 64)), pick((1, 2, 8, 40)), pick((16, 64))
            first, slope, step = pick((0, 1)), pick((0, 0, 1, -1)), pick((1, 1, 3, -2))
            inner = [(first, "i", 0), (40, "i", slope)][:: 1 if step > 0 else -1]
            forms = [[pick((0, 0, 1, -1, 2, 16, 50, 64, -77)) for _ in "ijk"] + [pick(range(9))] for _ in range(3)]
            subscripts = ["{} * i + {} * j + {} * k + 9000 + 500 * {}".format(*form) for form in forms]
            bounds = ", ".join("{} + {} * {}".format(*bound) for bound in inner)
            self.write(
                "nest.lua",
                f"""local a = array{{0, at = 0}}
                loop(0, 19, function(i) read(a, {subscripts[0].replace("j", "0").replace("k", "0")})
                  loop({bounds}, {step}, function(j) loop(0, 29, function(k)
                    read(a, {subscripts[1]}) write(a, {subscripts[2]}) end) end) end)""",
            )
            addresses = []
            for i in range(20):
                start, end = (constant + factor * i for constant, _, factor in inner)
                points = [(0, 0, forms[0])]
                for j in range(start, end + (1 if step > 0 else -1), step):
                    points += [(j, k, form) for k in range(30) for form in forms[1:]]
                addresses += [8 * (a * i + b * j + c * k + 9000 + 500 * d) for j, k, (a, b, c, d) in points]
            with self.subTest(seed):
                shape = f"{sets * ways * line},{ways},{line}"
                (row,) = self.table("predict", "nest.lua", "--table", "caches", "--cache", shape)
                self.assertEqual(row["accesses"], len(addresses))
                self.assertAlmostEqual(row["misses"] / simulate(addresses, sets, ways, line), 1, delta=0.1)

    def test_a_nest_that_could_never_be_simulated(self):
        words = ["--function", "ikj", "--set", "N=100000", "--cache", "32768,8,64", "--table", "caches"]
        (row,) = self.table("predict", cachegrind.NESTS, *words)
        self.assertEqual(row["accesses"], 4 * 10**15)
        self.assertAlmostEqual(row["miss_ratio"], 2 / 8 / 4, delta=0.001)

    def test_a_rank_that_repeats_its_work_finds_it_in_the_cache(self):
        self.write(
            "steps.lua",
            """local a = array{800}
            local function work() loop(0, 799, function(i) read(a, i) end) end
            templates.halo{ranks = 2, steps = 5, bytes = 8, work = work}""",
        )
        (row,) = self.table("predict", "steps.lua", "--table", "caches", "--cache", "32768,8,64")
        self.assertEqual((row["accesses"], row["misses"]), (8000, 200))


if __name__ == "__main__":
    unittest.main()
