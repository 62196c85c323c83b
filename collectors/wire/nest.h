// Nested loop recognition: compresses a stream of tuples without loss, as it arrives.
//
// A term is a tuple, or a loop of terms whose numbers all progress arithmetically. It is stored as words: its shape,
// its size, its first and last barrier interval, and its numbers. A loop's numbers are its count, those of its body in
// the first iteration, and what each iteration adds to them. So an inner count may vary too, as in a triangle.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace warpline::wire {

using Word = std::uint64_t;

/// A shape is tokens of two bits, the first one lowest. A term without a shape is a plain list of tuples.
enum class Token : std::uint8_t { End, Tuple, Open, Close };

constexpr unsigned shapeBits(Word shape)
{
    return (static_cast<unsigned>(std::bit_width(shape)) + 1U) & ~1U;
}

struct TermHead {
    Word shape;
    std::uint32_t numbers;
    std::uint32_t bodyTerms;
    std::uint32_t firstInterval;
    std::uint32_t lastInterval;
};
inline constexpr std::size_t termHeadWords = sizeof(TermHead) / sizeof(Word);

/// Lives at the start of wordsFor() zeroed words, and has no pointers, so the recorder can finish what a target left.
/// A sink takes whole terms as a span of words, and returns whether it had room.
class Nest {
public:
    static constexpr std::size_t wordsFor(std::size_t width)
    {
        return (sizeof(Nest) / sizeof(Word)) + (3 * width) + capacityFor(width);
    }

    void start(std::uint32_t width, std::uint32_t limitWords)
    {
        width_ = width;
        limitWords_ = limitWords;
    }

    template <typename Sink>
    void push(const Word* tuple, std::uint32_t interval, Sink& sink)
    {
        ++pushed_;
        Word* last = runLast();
        const Word* step = runStep();
        std::uint32_t same = 0;
        while (same < width_ && last[same] + step[same] == tuple[same]) {
            ++same;
        }
        if (same == width_ && runLength_ >= 2) {
            ++runLength_;
            runLastInterval_ = interval;
            for (std::uint32_t index = 0; index < width_; ++index) {
                last[index] += step[index];
            }
        } else if (!isCut_) {
            plainLeft_ > 0 ? addPlain(tuple, interval, sink) : breakRun(tuple, interval, sink);
        }
    }

    /// The same for a single value that goes on with the innermost run, and else nothing.
    bool pushNext(Word value, std::uint32_t interval)
    {
        Word* run = runFirst();
        const bool goesOn = width_ == 1 && runLength_ >= 2 && run[1] + run[2] == value;
        if (goesOn) {
            ++pushed_;
            ++runLength_;
            runLastInterval_ = interval;
            run[1] = value;
        }
        return goesOn;
    }

    /// Writes out all that is still open.
    template <typename Sink>
    void finish(Sink& sink)
    {
        if (runLength_ == 2) {
            addTuple(runFirst(), runFirstInterval_, sink);
        }
        if (runLength_ >= 3) {
            addRun(sink);
        } else if (runLength_ > 0) {
            addTuple(runLast(), runLastInterval_, sink);
        }
        runLength_ = 0;
        writeOut(terms_, sink);
    }

    [[nodiscard]] std::uint32_t width() const { return width_; }
    [[nodiscard]] std::uint64_t pushed() const { return pushed_; }

    /// It passed its limit, so its terms are only the stream's beginning.
    [[nodiscard]] bool isCut() const { return isCut_; }

    /// For one that another process has written.
    [[nodiscard]] bool isSound()
    {
        std::size_t used = 0;
        for (std::uint32_t index = 0; index < terms_; ++index) {
            if (index >= mostTerms || starts_[index] != used || used + termHeadWords > capacityFor(width_)) {
                return false;
            }
            used += termHeadWords + head(index).numbers;
        }
        return used == used_ && used <= capacityFor(width_);
    }

private:
    static constexpr std::uint32_t mostTerms = 48;
    static constexpr std::uint32_t longestBody = 8;
    static constexpr Word tupleShape = static_cast<Word>(Token::Tuple);

    static constexpr std::size_t capacityFor(std::size_t width) { return 256 * (width + 1); }
    static constexpr Word loopOf(Word body)
    {
        return static_cast<Word>(Token::Open) | (body << 2U) |
               (static_cast<Word>(Token::Close) << (shapeBits(body) + 2));
    }

    Word* runFirst() { return reinterpret_cast<Word*>(this + 1); }
    Word* runLast() { return runFirst() + width_; }
    Word* runStep() { return runLast() + width_; }
    Word* stack() { return runStep() + width_; }
    TermHead& head(std::uint32_t term) { return *reinterpret_cast<TermHead*>(stack() + starts_[term]); }
    Word* numbers(std::uint32_t term) { return stack() + starts_[term] + termHeadWords; }

    /// The innermost run is kept apart, so that most tuples cost one comparison.
    template <typename Sink>
    void breakRun(const Word* tuple, std::uint32_t interval, Sink& sink)
    {
        if (runLength_ >= 3) {
            addRun(sink);
            runLength_ = 0;
        } else if (runLength_ == 2) {
            addTuple(runFirst(), runFirstInterval_, sink);
            runLength_ = 1;
        }
        if (plainLeft_ > 0 && runLength_ == 1) {
            addTuple(runLast(), runLastInterval_, sink);
        }
        if (plainLeft_ > 0 || isCut_) {
            runLength_ = 0;
            addPlain(tuple, interval, sink);
            return;
        }
        for (std::uint32_t index = 0; index < width_; ++index) {
            runFirst()[index] = runLength_ == 1 ? runLast()[index] : tuple[index];
            runStep()[index] = tuple[index] - runLast()[index];
            runLast()[index] = tuple[index];
        }
        runFirstInterval_ = runLength_ == 1 ? runLastInterval_ : interval;
        runLastInterval_ = interval;
        ++runLength_;
    }

    template <typename Sink>
    Word* addTerm(const TermHead& term, Sink& sink)
    {
        while (terms_ == mostTerms || used_ + termHeadWords + term.numbers > capacityFor(width_)) {
            writeOut((terms_ + 1) / 2, sink);
        }
        starts_[terms_] = used_;
        used_ += termHeadWords + term.numbers;
        head(terms_) = term;
        return numbers(terms_++);
    }

    template <typename Sink>
    void addTuple(const Word* tuple, std::uint32_t interval, Sink& sink)
    {
        std::copy_n(tuple, width_, addTerm({tupleShape, width_, 0, interval, interval}, sink));
        reduce();
    }

    template <typename Sink>
    void addRun(Sink& sink)
    {
        Word* place = addTerm({loopOf(tupleShape), 1 + (2 * width_), 1, runFirstInterval_, runLastInterval_}, sink);
        *place = runLength_;
        std::copy_n(runStep(), width_, std::copy_n(runFirst(), width_, place + 1));
        reduce();
    }

    template <typename Sink>
    void addPlain(const Word* tuple, std::uint32_t interval, Sink& sink)
    {
        plainLeft_ -= plainLeft_ > 0 ? 1 : 0;
        if (terms_ == 0 || head(terms_ - 1).shape != 0 || used_ + width_ > capacityFor(width_)) {
            writeOut(terms_, sink);
            addTerm({0, 0, 0, interval, interval}, sink);
        }
        head(terms_ - 1).numbers += width_;
        head(terms_ - 1).lastInterval = interval;
        for (std::uint32_t index = 0; index < width_; ++index) {
            stack()[used_++] = tuple[index];
        }
    }

    void reduce()
    {
        for (std::uint32_t body = 1; body <= longestBody && body < terms_; ++body) {
            if (extend(body) || fold(body)) {
                body = 0;
            }
        }
    }

    /// The shapes of some terms in a row, or 0 where no loop can have them as its body.
    Word shapeOf(std::uint32_t first, std::uint32_t count)
    {
        Word shape = 0;
        for (std::uint32_t term = first; term < first + count; ++term) {
            if (head(term).shape == 0 || shapeBits(shape) + shapeBits(head(term).shape) > 60) {
                return 0;
            }
            shape |= head(term).shape << shapeBits(shape);
        }
        return shape;
    }

    /// Where the top terms are the next iteration of the loop beneath them.
    bool extend(std::uint32_t body)
    {
        const std::uint32_t loop = terms_ - body - 1;
        if (head(loop).bodyTerms != body || head(loop).shape != loopOf(shapeOf(loop + 1, body))) {
            return false;
        }
        const Word count = *numbers(loop);
        const std::size_t size = head(loop).numbers / 2;
        const Word* expected = numbers(loop) + 1;
        for (std::uint32_t term = loop + 1; term < terms_; ++term) {
            for (const Word number : std::span(numbers(term), head(term).numbers)) {
                if (number != *expected + (count * expected[size])) {
                    return false;
                }
                ++expected;
            }
        }
        ++*numbers(loop);
        head(loop).lastInterval = head(terms_ - 1).lastInterval;
        terms_ = loop + 1;
        used_ = starts_[terms_];
        return true;
    }

    /// Where the top terms are three iterations of one body.
    bool fold(std::uint32_t body)
    {
        if (terms_ < 3 * body) {
            return false;
        }
        const std::uint32_t first = terms_ - (3 * body);
        const std::size_t apart = starts_[first + body] - starts_[first];
        for (std::uint32_t term = first + body; term-- > first;) {
            if (head(term).shape != head(term + body).shape || head(term).shape != head(term + (2 * body)).shape) {
                return false;
            }
        }
        const Word shape = shapeOf(first, body);
        if (shape == 0) {
            return false;
        }
        for (std::uint32_t term = first; term < first + body; ++term) {
            for (const Word& number : std::span(numbers(term), head(term).numbers)) {
                if ((&number)[apart] - number != (&number)[2 * apart] - (&number)[apart]) {
                    return false;
                }
            }
        }
        replaceByLoop(first, body, shape);
        return true;
    }

    void replaceByLoop(std::uint32_t first, std::uint32_t body, Word shape)
    {
        const std::size_t apart = starts_[first + body] - starts_[first];
        const auto size = static_cast<std::uint32_t>(apart - (body * termHeadWords));
        const TermHead loop{loopOf(shape), 1 + (2 * size), body, head(first).firstInterval,
                            head(terms_ - 1).lastInterval};
        // The third iteration is of no more use, so the first one's numbers gather there, and the steps in the second.
        Word* values = stack() + starts_[first + (2 * body)];
        Word* steps = values - apart;
        std::size_t next = 0;
        for (std::uint32_t term = first; term < first + body; ++term) {
            for (const Word& number : std::span(numbers(term), head(term).numbers)) {
                steps[next] = (&number)[apart] - number;
                values[next++] = number;
            }
        }
        head(first) = loop;
        *numbers(first) = 3;
        std::copy_backward(steps, steps + size, steps + size + 1); // Clear of the values' place.
        std::copy_n(values, size, numbers(first) + 1);
        std::copy_n(steps + 1, size, numbers(first) + 1 + size);
        terms_ = first + 1;
        used_ = starts_[first] + termHeadWords + loop.numbers;
    }

    template <typename Sink>
    void writeOut(std::uint32_t count, Sink& sink)
    {
        const std::uint32_t words = count < terms_ ? starts_[count] : used_;
        if (words == 0) {
            return;
        }
        isCut_ = isCut_ || writtenWords_ + words > limitWords_ || !sink(std::span<const Word>(stack(), words));
        writtenWords_ += words;
        judge(head(0).shape == 0, words);
        std::copy(stack() + words, stack() + used_, stack());
        for (std::uint32_t term = count; term < terms_; ++term) {
            starts_[term - count] = starts_[term] - words;
        }
        terms_ -= count;
        used_ -= words;
    }

    /// Where terms take more room than the tuples would, searching only costs time, so it rests for a while.
    void judge(bool wasPlain, std::uint32_t words)
    {
        constexpr std::uint32_t wordsPerVerdict = 512;
        trialWords_ += words;
        if (wasPlain || plainLeft_ > 0) {
            trialWords_ = 0;
            trialStart_ = pushed_;
        } else if (trialWords_ >= wordsPerVerdict * width_) {
            const bool isPoor = trialWords_ > (pushed_ - trialStart_) * width_;
            restLength_ = isPoor ? std::clamp(restLength_ * 2, 1024U, 16384U) : 0;
            plainLeft_ = restLength_;
            trialWords_ = 0;
            trialStart_ = pushed_;
        }
    }

    std::uint32_t width_;
    std::uint32_t limitWords_;
    std::uint64_t pushed_;
    std::uint64_t runLength_;
    std::uint32_t runFirstInterval_;
    std::uint32_t runLastInterval_;
    std::uint32_t plainLeft_;
    std::uint32_t restLength_;
    std::uint32_t terms_;
    std::uint32_t used_;
    std::uint64_t writtenWords_;
    std::uint64_t trialStart_;
    std::uint32_t trialWords_;
    bool isCut_;
    std::array<std::uint32_t, mostTerms> starts_;
};

} // namespace warpline::wire
