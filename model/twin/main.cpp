// Answers one request of the OpenCL collector, on the socket that is its standard input.
#include "model/twin/expansion.h"
#include "model/twin/instrumenter.h"

int main()
{
    using namespace warpline;
    constexpr unsigned mostSeconds = 120;
    alarm(mostSeconds);
    wire::Archive answer;
    try {
        auto request = wire::Archive::receive(STDIN_FILENO);
        const auto clang = twin::findClang();
        if (!clang) {
            throw wire::NoTwin(twin::whyNoClang());
        }
        answer.put(std::string());
        if (request.take<wire::TwinStep>() == wire::TwinStep::Expand) {
            answer.put(twin::expand(request.take<wire::ExpandRequest>(), *clang));
        } else {
            twin::loadLibclang(*clang);
            answer.put(twin::makeTwin(request.take<wire::InstrumentRequest>(), *clang));
        }
    } catch (const wire::NoTwin& reason) {
        answer = wire::Archive();
        answer.put(std::string(reason.what()));
    } catch (const std::exception& error) {
        answer = wire::Archive();
        answer.put(std::string("The instrumenter failed: ") + error.what() + '.');
    }
    answer.send(STDIN_FILENO);
    return 0;
}
