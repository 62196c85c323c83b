// Collective operations, and the life of communicators and of MPI itself.
#include "collectors/mpi/requests.h"

namespace warpline::collect::mpi {
namespace {

std::int64_t bytesPutIn(const Call& call, const Operation& part)
{
    const Shape& shape = call.function.shape;
    if (shape.volume == Volume::Unknown || part.communicator->isInter) {
        return -1;
    }
    if (shape.volume == Volume::None || (shape.pattern == wire::Pattern::FromRoot && !part.isRoot)) {
        return 0;
    }
    // A reduction has one count and type. The others ignore those of the send buffer when it is MPI_IN_PLACE.
    const bool isInPlace =
        shape.count == 1 && shape.pattern != wire::Pattern::FromRoot && call.abi.isInPlace(call.words[0]);
    if (isInPlace && shape.countInPlace < 0) {
        return -1;
    }
    const auto position = static_cast<std::uint8_t>(isInPlace ? shape.countInPlace : shape.count);
    std::int64_t count = 0;
    if (shape.volume == Volume::Counts) {
        for (std::size_t peer = 0; peer < part.communicator->peers.size(); ++peer) {
            count += call.function.hasLargeCounts ? pointerIn<std::int64_t>(call.words[position])[peer]
                                                  : call.output(position, peer);
        }
    } else {
        count = call.count(position) * (shape.volume == Volume::CountEach ? std::ssize(part.communicator->peers) : 1);
    }
    return call.abi.bytesOf(count, call.words[isInPlace ? position + 1 : shape.type]);
}

Operation partIn(const Call& call, std::shared_ptr<Communicator> communicator)
{
    const Shape& shape = call.function.shape;
    Operation part{.kind = Operation::Kind::Collective,
                   .communicator = std::move(communicator),
                   .postedNs = call.startNs,
                   .function = &call.function};
    part.key = part.communicator->nextCollectiveKey();
    part.isRoot = shape.root >= 0 && call.integer(shape.root) == part.communicator->ownRank;
    part.bytes = bytesPutIn(call, part);
    return part;
}

} // namespace

void completeCollective(const Call& call, const Operation& part)
{
    if (call.key() != 0) {
        write(wire::Collective{.key = part.key,
                               .callKey = call.key(),
                               .name = part.function->label.id(),
                               .communicator = part.communicator->nameId(),
                               .timeNs = call.endNs,
                               .postedNs = part.postedNs,
                               .bytes = part.bytes,
                               .pattern =
                                   part.communicator->isInter ? wire::Pattern::Other : part.function->shape.pattern,
                               .isRoot = static_cast<std::uint8_t>(part.isRoot)});
    }
}

void collective(Call& call)
{
    if (call.run()) {
        completeCollective(call, partIn(call, call.communicator(call.function.shape.communicator)));
    }
}

void postCollective(Call& call)
{
    if (const auto position = static_cast<std::uint8_t>(call.function.shape.communicator); call.run()) {
        addRequest(call.abi.handleAt(call.words[position + 1]), partIn(call, call.communicator(position)));
    }
}

void initialise(Call& call)
{
    if (call.run()) {
        const auto world = communicatorOf(call.abi, call.abi.world());
        setPlaceInWorld(world->ownRank, static_cast<std::int32_t>(world->peers.size()), false);
    }
}

void finalise(Call& call)
{
    int hasStarted = 0;
    call.abi.ask("PMPI_Initialized", &hasStarted);
    const auto world = hasStarted != 0 ? communicatorOf(call.abi, call.abi.world()) : nullptr;
    if (call.run() && world) {
        completeCollective(call, partIn(call, world));
        setPlaceInWorld(world->ownRank, static_cast<std::int32_t>(world->peers.size()), true);
    }
}

void makeCommunicator(Call& call)
{
    if (call.run()) {
        if (const Word made = call.abi.handleAt(call.words[call.function.shape.communicator]);
            made != call.abi.noCommunicator()) {
            addCommunicator(call.abi, made, made, call.function.name);
        }
    }
}

void duplicateLater(Call& call)
{
    if (call.run()) {
        addCommunicator(call.abi, call.abi.handleAt(call.words[1]), call.abi.handle(call.words[0]), call.function.name);
    }
}

void nameCommunicator(Call& call)
{
    call.pass();
    if (call.result == 0) {
        call.communicator(0)->rename(pointerIn<const char>(call.words[1]));
    }
}

void freeCommunicator(Call& call)
{
    if (call.words[0] != 0) {
        removeCommunicator(call.abi.handleAt(call.words[0]));
    }
    call.run();
}

void timeOnly(Call& call)
{
    call.run();
}

} // namespace warpline::collect::mpi
