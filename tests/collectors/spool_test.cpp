// The spool's writer and reader in one program, where a sanitizer sees both.
#include "collectors/runtime/spool.h"
#include "model/capture/ingest/spool_reader.h"
#include "model/capture/run_folder.h"

#include <QTemporaryDir>
#include <QTest>
#include <thread>

using namespace warpline;

class SpoolTest : public QObject {
    Q_OBJECT

private slots:
    void recordsArriveWholeAndInOrderWhileThreadsWrite()
    {
        constexpr std::int64_t each = 50'000;
        const QTemporaryDir place;
        const auto folder = RunFolder::create(place.filePath("run").toStdString(), {});
        qputenv(wire::folderVariable, folder->path().c_str());
        QVERIFY(collect::attach("test"));
        std::vector<std::jthread> writers(4);
        std::ranges::generate(writers, [] {
            return std::jthread([] {
                for (std::int64_t number = 0; number < each; ++number) {
                    collect::write(wire::Release{.timeNs = number});
                }
            });
        });

        const std::filesystem::directory_iterator files(folder->path());
        const auto isSpool = [](const auto& file) { return file.path().extension() == wire::spoolExtension; };
        SpoolReader reader(*std::find_if(begin(files), end(files), isSpool), {});
        std::map<std::int64_t, std::int64_t> next;
        const QDeadlineTimer deadline(120'000);
        for (std::int64_t left = each * std::ssize(writers); left > 0;) {
            QVERIFY(!deadline.hasExpired());
            reader.takeSnapshot();
            while (auto piece = reader.read()) {
                for (std::size_t at = 0; at < piece->records.size(); at += sizeof(wire::Release), --left) {
                    wire::Release record;
                    const auto bytes = piece->records.subspan(at, sizeof(record));
                    std::memcpy(&record, bytes.data(), sizeof(record));
                    QVERIFY(record.header.checksum == wire::checksumOfRecord(bytes, piece->seed + at));
                    QCOMPARE(record.timeNs, next[piece->header.tid]++);
                }
            }
            reader.retireChunks(false);
            reader.freeRetiredChunks();
        }
        QCOMPARE(reader.takeDamagedCount(), 0);
    }

    void noFlippedBitPassesForALength()
    {
        for (std::uint32_t length = sizeof(wire::ChunkHeader); length <= wire::chunkBytes; length += 8) {
            for (unsigned bit = 0; bit < 32; ++bit) {
                const std::uint32_t word = wire::commitWord(length) ^ (1U << bit);
                QVERIFY(word != wire::commitWord(word & (wire::lengthBits | wire::sealedBit)));
            }
        }
    }
};

QTEST_GUILESS_MAIN(SpoolTest)
#include "spool_test.moc"
