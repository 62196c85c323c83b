// Nested loop recognition loses nothing, and what is worked out from its terms is what the addresses themselves give.
#include "collectors/wire/nest.h"
#include "model/memory/objects.h"
#include "model/memory/patterns.h"
#include "model/memory/sharing.h"

#include <QTest>
#include <random>
#include <set>

using namespace warpline;

namespace {

using Words = std::vector<std::uint64_t>;

Words compressed(const Words& values, std::uint32_t width)
{
    Words terms;
    Words room(wire::Nest::wordsFor(width));
    auto& nest = *reinterpret_cast<wire::Nest*>(room.data());
    nest.start(width, UINT32_MAX);
    const auto sink = [&terms](std::span<const std::uint64_t> more) {
        terms.insert(terms.end(), more.begin(), more.end());
        return true;
    };
    for (std::size_t index = 0; index < values.size(); index += width) {
        nest.push(&values[index], 0, sink);
    }
    nest.finish(sink);
    return terms;
}

/// Random loops around random loops, with counts that depend on outer indices, and noise between them.
class Program {
public:
    explicit Program(std::uint64_t seed) : noise_(seed) { run(seed, 1 + static_cast<int>(seed % 5), 1 << 24, 0); }

    Words tuples; ///< Each is where a run ends, its stride, and its trips times 4.
    Words addresses;

private:
    void run(std::uint64_t seed, int depth, std::uint64_t base, std::uint64_t outer)
    {
        std::minstd_rand random(seed + 1);
        for (auto statements = 1 + (random() % 3); statements > 0 && addresses.size() < 30'000; --statements) {
            const std::uint64_t stride = (random() % 5 == 0 ? 0 : random() % 600) - (random() % 2 * 200);
            const std::uint64_t start = base + (random() % 4096) + (random() % 8 == 0 ? noise_() % 100'000 : 0);
            const std::uint64_t trips =
                1 + (random() % 9) + (random() % 4 == 0 ? outer : 0) + (random() % 40 == 0 ? 3000 : 0);
            const std::uint64_t inner = random();
            for (std::uint64_t trip = 0; trip < trips; ++trip) {
                depth > 0 ? run(inner, depth - 1, start + (trip * stride), trip % 50)
                          : addresses.push_back(start + (trip * stride));
            }
            if (depth == 0) {
                tuples.insert(tuples.end(), {start + (trips * stride), stride, 4 * trips});
            }
        }
    }

    std::mt19937_64 noise_;
};

constexpr AccessForm oneByOne{.next = {.factors = {1}}};
constexpr AccessForm byRuns{.next = {.factors = {1}}, .stride = {.factors = {1}, .positions = {1}}, .step = 4};

void compare(const AddressTrace& trace, const Words& addresses, std::uint64_t bytes)
{
    Words expanded;
    QVERIFY(trace.forEachAddress([&expanded](std::uint64_t address) { return expanded.emplace_back(address) != 0; }));
    QVERIFY(expanded == addresses);

    std::set<std::uint64_t> lines;
    std::uint64_t splits = 0;
    for (const std::uint64_t address : addresses) {
        lines.insert({address / 64, (address + bytes - 1) / 64});
        splits += (address % 64) + bytes > 64 ? 1 : 0;
    }
    Footprint footprint;
    std::int64_t steps = INT64_MAX;
    QVERIFY(footprint.add(trace, bytes, true, false, steps));
    QCOMPARE(footprint.bytes(), 64 * lines.size());
    const TraceSummary summary = summarise(trace, bytes);
    QCOMPARE(summary.accesses, addresses.size());
    QCOMPARE(summary.splitAccesses, splits);
}

} // namespace

class TracesTest : public QObject {
    Q_OBJECT

private slots:
    void expandsToTheStream()
    {
        for (std::uint64_t seed = 0; seed < 300 && !QTest::currentTestFailed(); ++seed) {
            const Program program(seed);
            compare({unpackTerms(packTerms(compressed(program.addresses, 1))), 1, oneByOne}, program.addresses,
                    1U << (seed % 7));
            compare({compressed(program.tuples, 3), 3, byRuns}, program.addresses, 1U << (seed % 7));
        }
    }

    void aNestTakesTheSameRoomAtAnySize()
    {
        const auto wordsAt = [](std::uint64_t side) {
            Words addresses;
            for (std::uint64_t plane = 0; plane < side; ++plane) {
                for (std::uint64_t row = 0; row < side; ++row) {
                    for (std::uint64_t column = 0; column <= row + 3; ++column) {
                        addresses.push_back((8 * plane) + (217'600 * row) + (1088 * column));
                    }
                }
            }
            return compressed(addresses, 1).size();
        };
        QCOMPARE(wordsAt(100), wordsAt(10));
        QVERIFY(wordsAt(10) < 30);
    }

    void orderIsFoundAgainAfterNoise()
    {
        std::mt19937_64 random(1);
        Words addresses(100'000);
        std::ranges::generate(addresses, [&random] { return 1 + (random() % 1'000'000); });
        const std::size_t noise = compressed(addresses, 1).size();
        QVERIFY(noise < 110'000);
        for (std::uint64_t index = 1; index < 1'000'000; ++index) {
            addresses.push_back(8 * index);
        }
        QVERIFY(compressed(addresses, 1).size() < noise + 20'000);
    }

    void damagedTermsEndAWalk()
    {
        std::mt19937_64 random(2);
        std::size_t refused = 0;
        for (std::uint64_t seed = 0; seed < 2000; ++seed) {
            Words terms = compressed(Program(seed % 20 * 5 + 1).tuples, 3);
            terms[random() % terms.size()] = random() >> (random() % 64);
            terms.resize(terms.size() - (seed % 2));
            int left = 10'000;
            refused +=
                AddressTrace{terms, 3, byRuns}.forEachAddress([&left](std::uint64_t) { return --left > 0; }) ? 0 : 1;
        }
        QVERIFY(refused >= 1000);
    }

    void stridesAreWrittenAsInThePaper()
    {
        QCOMPARE(formatStrides(std::array<std::int64_t, 3>{8, 217600, 1088}), "8*i1 + 217600*i2 + 1088*i3");
        QCOMPARE(formatStrides(std::array<std::int64_t, 3>{0, -8, -16}), "-8*i2 - 16*i3");
    }

    void allocationsAreNamedByTheirLine()
    {
        for (const auto& [line, name] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"  double *a = (double*)malloc(n * 8);", "a"},
                 {"grid->cells = new Cell[n];", "grid->cells"},
                 {"std::vector<long> sums(threads);", "sums"},
                 {"double (*u)[N] = calloc(N, sizeof *u);", "u"},
                 {"if (posix_memalign((void**)&p, 64, n) != 0) {", "p"},
                 {"ALLOCATE(field(nx, ny))", "field"},
                 {"rows.resize(n);", "rows"},
                 {"std::vector<int> a(n), b(n);", ""},
                 {"a = malloc(n), b = malloc(n);", ""},
                 {"return malloc(n);", ""}}) {
            QCOMPARE(allocatedVariable(line).c_str(), name);
        }
    }
};

QTEST_APPLESS_MAIN(TracesTest)
#include "traces_test.moc"
