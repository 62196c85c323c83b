// Sends and receipts. Their arguments start with buffer, count, type, peer, tag and communicator.
#include "collectors/mpi/requests.h"
#include "collectors/runtime/registry.h"

namespace warpline::collect::mpi {
namespace {

using MatchedMessages = Registry<Word, Operation>;

Operation sendOf(const Call& call, std::size_t communicator = 5)
{
    return {.kind = Operation::Kind::Send,
            .communicator = call.communicator(communicator),
            .peer = call.integer(3),
            .tag = call.integer(4),
            .bytes = call.abi.bytesOf(call.count(1), call.words[2])};
}

void recordSend(const Call& call, const Operation& message, bool blocks)
{
    if (call.abi.isNobody(message.peer)) {
        return;
    }
    Communicator& communicator = *message.communicator;
    const std::uint64_t key =
        communicator.nextMessageKey(message.peer, message.tag, false); // Also while not capturing.
    if (call.key() != 0) {
        write(wire::MessageEnd{.key = key,
                               .callKey = call.key(),
                               .communicator = communicator.nameId(),
                               .timeNs = call.startNs,
                               .bytes = message.bytes,
                               .fromRank = communicator.ownWorldRank,
                               .toRank = communicator.worldRankOf(message.peer),
                               .tag = message.tag,
                               .blocks = static_cast<std::uint8_t>(blocks)});
    }
}

/// Receipts match messages in the order of their posting, whatever the order of their completion.
void post(const Call& call, Operation& receipt)
{
    receipt.postedNs = call.startNs;
    receipt.key = receipt.peer >= 0 && receipt.tag >= 0
                      ? receipt.communicator->nextMessageKey(receipt.peer, receipt.tag, true)
                      : 0;
}

void recordReceipt(const Call& call, std::size_t communicator, std::size_t status)
{
    completeReceipt(call, {.communicator = call.communicator(communicator), .postedNs = call.startNs},
                    call.abi.statusAt(call.words[status]));
}

Status noteProbe(const Call& call, std::size_t position)
{
    const Status status = call.abi.statusAt(call.words[position]);
    if (status.source >= 0) {
        call.communicator(2)->noteProbe(status.source, status.tag, call.key());
    }
    return status;
}

void keepMatched(const Call& call, std::size_t message)
{
    const Status status = noteProbe(call, message + 1);
    Operation receipt{.communicator = call.communicator(2), .peer = status.source, .tag = status.tag};
    post(call, receipt);
    immortal<MatchedMessages>().put(call.abi.handleAt(call.words[message]), std::make_shared<Operation>(receipt));
}

std::shared_ptr<Operation> takeMatched(const Call& call)
{
    const Word message = call.words[3] != 0 ? call.abi.handleAt(call.words[3]) : 0;
    auto receipt = immortal<MatchedMessages>().find(message);
    immortal<MatchedMessages>().erase(message);
    return receipt;
}

void startRequests(Call& call, std::size_t requests, int count)
{
    for (int index = call.run() ? 0 : count; index < count; ++index) {
        const auto operation = findRequest(call.abi.handleAt(call.words[requests], index));
        if (operation && operation->kind == Operation::Kind::Send) {
            recordSend(call, *operation, false);
        } else if (operation) {
            operation->isActive = true;
            post(call, *operation);
        }
    }
}

} // namespace

void completeReceipt(const Call& call, const Operation& receipt, const Status& status)
{
    Communicator& communicator = *receipt.communicator;
    if (status.isCancelled || status.source < 0) {
        if (receipt.key != 0) {
            communicator.takeBackReceipt(receipt.peer, receipt.tag);
        }
        return;
    }
    const std::uint64_t key =
        receipt.key != 0 ? receipt.key : communicator.nextMessageKey(status.source, status.tag, true);
    const std::uint64_t probe = communicator.takeProbe(status.source, status.tag);
    if (call.key() != 0) {
        write(wire::MessageEnd{.key = key,
                               .callKey = call.key(),
                               .probeKey = probe,
                               .communicator = communicator.nameId(),
                               .timeNs = call.endNs,
                               .postedNs = receipt.postedNs,
                               .bytes = status.bytes,
                               .fromRank = communicator.worldRankOf(status.source),
                               .toRank = communicator.ownWorldRank,
                               .tag = status.tag,
                               .isReceipt = 1});
    }
}

void send(Call& call)
{
    if (call.run()) {
        recordSend(call, sendOf(call), true);
    }
}

void bufferedSend(Call& call)
{
    if (call.run()) {
        recordSend(call, sendOf(call), false);
    }
}

void prepareSend(Call& call)
{
    if (call.run()) {
        Operation message = sendOf(call);
        message.isPersistent = true;
        message.isActive = false;
        addRequest(call.abi.handleAt(call.words[6]), std::move(message));
    }
}

void receive(Call& call)
{
    call.keepStatuses(6);
    if (call.run() && !call.abi.isNobody(call.integer(3))) {
        recordReceipt(call, 5, 6);
    }
}

void postReceive(Call& call)
{
    if (call.run() && !call.abi.isNobody(call.integer(3))) {
        Operation receipt{.communicator = call.communicator(5), .peer = call.integer(3), .tag = call.integer(4)};
        post(call, receipt);
        addRequest(call.abi.handleAt(call.words[6]), std::move(receipt));
    }
}

void prepareReceive(Call& call)
{
    if (call.run() && !call.abi.isNobody(call.integer(3))) {
        addRequest(call.abi.handleAt(call.words[6]), {.communicator = call.communicator(5),
                                                      .peer = call.integer(3),
                                                      .tag = call.integer(4),
                                                      .isPersistent = true,
                                                      .isActive = false});
    }
}

void sendAndReceive(Call& call)
{
    call.keepStatuses(11);
    if (call.run()) {
        recordSend(call, sendOf(call, 10), false);
        recordReceipt(call, 10, 11);
    }
}

void sendAndReplace(Call& call)
{
    call.keepStatuses(8);
    if (call.run()) {
        recordSend(call, sendOf(call, 7), false);
        recordReceipt(call, 7, 8);
    }
}

void probe(Call& call)
{
    call.keepStatuses(3);
    if (call.run()) {
        noteProbe(call, 3);
    }
}

void pollProbe(Call& call)
{
    call.keepStatuses(4);
    if (call.poll([&call] { return call.output(3) != 0; })) {
        noteProbe(call, 4);
    }
}

void matchProbe(Call& call)
{
    call.keepStatuses(4);
    if (call.run()) {
        keepMatched(call, 3);
    }
}

void pollMatchProbe(Call& call)
{
    call.keepStatuses(5);
    if (call.poll([&call] { return call.output(3) != 0; })) {
        keepMatched(call, 4);
    }
}

void receiveMatched(Call& call)
{
    call.keepStatuses(4);
    if (const auto receipt = takeMatched(call); call.run() && receipt) {
        completeReceipt(call, *receipt, call.abi.statusAt(call.words[4]));
    }
}

void postReceiveMatched(Call& call)
{
    if (const auto receipt = takeMatched(call); call.run() && receipt && receipt->peer >= 0) {
        addRequest(call.abi.handleAt(call.words[4]), *receipt);
    }
}

void start(Call& call)
{
    startRequests(call, 0, 1);
}

void startAll(Call& call)
{
    startRequests(call, 1, call.integer(0));
}

} // namespace warpline::collect::mpi
