// Messages under way, which share their links so that the slowest is as fast as it can be.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

namespace warpline::prediction {

class Flows {
public:
    /// Speeds are in bytes a nanosecond, which is GB/s.
    std::size_t addLink(double speed);
    void start(std::size_t message, double bytes, double mostSpeed, std::array<std::size_t, 3> links);

    /// Infinite when none is under way.
    double nsToNextEnd();

    /// By no more than that.
    void advance(double ns, const std::function<void(std::size_t message)>& onEnd);

    /// A measure of all its work so far.
    [[nodiscard]] std::int64_t steps() const { return steps_; }

private:
    struct Link {
        double speed;
        double left = 0;
        std::int64_t users = 0;
    };
    struct Flow {
        std::size_t message;
        double bytesLeft;
        double mostSpeed;
        std::array<std::size_t, 3> links;
        double speed = 0;
    };

    void share();

    std::vector<Link> links_;
    std::vector<Flow> flows_;
    bool isShared_ = true;
    std::int64_t steps_ = 0;
};

} // namespace warpline::prediction
