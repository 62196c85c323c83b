#include "model/capture/ingest/definition_resolver.h"

#include "model/symbols/demangle.h"

namespace warpline {
namespace {

std::string_view nameOf(wire::CallCategory category)
{
    constexpr std::array names{"other", "launch", "transfer", "memory", "wait", "build", "mpi", "runtime"};
    const auto index = static_cast<std::size_t>(category);
    return names.at(index < names.size() ? index : 0);
}

/// The same for one device in every process, whatever each process says of its free memory or clock.
std::string identityOf(const PropertyList& device)
{
    std::string identity = device.text("api").value_or("");
    if (const auto own = device.text("identity")) {
        return identity + '/' + *own;
    }
    for (const char* key : {"platform", "ordinal", "name"}) {
        identity += '/' + device.text(key).value_or("");
    }
    return identity;
}

} // namespace

DefinitionResolver::DefinitionResolver(Database& database, Catalogue& catalogue)
    : database_(database), catalogue_(catalogue), store_(database), stacks_(database, catalogue, store_)
{}

RowId DefinitionResolver::name(wire::Id id)
{
    return id == 0 ? 0 : store_.resolve(id, Role::Name, [&] { return catalogue_.name(store_.content(id)); });
}

RowId DefinitionResolver::callName(wire::Id id, wire::CallCategory category)
{
    return id == 0 ? 0 : store_.resolve(id, Role::CallName, [&] {
        database_.run("INSERT OR IGNORE INTO call_category VALUES(?, ?)", name(id), nameOf(category));
        return name(id);
    });
}

RowId DefinitionResolver::stack(wire::Id id)
{
    return id == 0 ? 0 : store_.resolve(id, Role::Stack, [&] {
        return stacks_.write(arrayFromBytes<wire::Frame>(store_.content(id)));
    });
}

DefinitionResolver::Sampled DefinitionResolver::sampled(std::span<const wire::Frame> frames)
{
    const wire::Id id =
        std::hash<std::string_view>()({reinterpret_cast<const char*>(frames.data()), frames.size_bytes()});
    const RowId stack = store_.resolve(id, Role::Sample, [&] { return stacks_.writeSample(frames); });
    return {stack, store_.resolve(id, Role::SampleName, [&] { return stacks_.nameOfSample(frames); })};
}

std::int64_t DefinitionResolver::device(wire::Id id)
{
    if (id == 0) {
        return unknown;
    }
    return fromProperties(id, Role::Device, [&](const PropertyList& properties) {
        const std::string identity = identityOf(properties);
        if (const auto known = database_.integer("SELECT id FROM device WHERE identity = ?", identity)) {
            return *known;
        }
        const RowId row = database_.insert("INSERT INTO device VALUES((SELECT count(*) FROM device), ?, ?, ?)",
                                           identity, properties.text("api"), properties.text("name"));
        for (const auto& [key, text] : properties.entries()) {
            constexpr std::string_view sql = "INSERT OR IGNORE INTO device_feature VALUES(?, ?, ?)";
            if (const std::int64_t number = properties.number(key); key != "identity") {
                number != unknown ? database_.run(sql, row, key, number) : database_.run(sql, row, key, text);
            }
        }
        return row;
    });
}

RowId DefinitionResolver::context(wire::Id id, RowId process)
{
    return fromProperties(id, Role::Context, [&](const PropertyList& properties) {
        const RowId row =
            database_.insert("INSERT INTO context VALUES(NULL, ?, ?)", process, properties.number("number"));
        for (const wire::Id member : properties.references("device")) {
            database_.run("INSERT INTO context_device VALUES(?, ?)", row, device(member));
        }
        return row;
    });
}

RowId DefinitionResolver::stream(wire::Id id, RowId process)
{
    return fromProperties(id, Role::Stream, [&](const PropertyList& properties) {
        return database_.insert("INSERT INTO stream VALUES(NULL, ?, ?, ?, ?, ?)", process,
                                device(properties.reference("device")),
                                orNull(context(properties.reference("context"), process)), properties.number("number"),
                                std::int64_t{properties.number("out_of_order") == 1 ? 1 : 0});
    });
}

RowId DefinitionResolver::build(wire::Id id, RowId process, Nanoseconds originNs)
{
    return fromProperties(id, Role::Program, [&](const PropertyList& properties) {
        const auto source = properties.text("source");
        const Nanoseconds startNs = std::max(properties.number("start"), originNs);
        return database_.insert("INSERT INTO build VALUES(NULL, ?, ?, ?, ?, ?, ?, ?, ?)", process,
                                orNull(stack(properties.reference("stack"))), startNs - originNs,
                                std::max(properties.number("end"), startNs) - startNs, properties.number("status"),
                                source ? catalogue_.kernelSource(*source) : unknown, properties.text("options"),
                                properties.text("log"));
    });
}

RowId DefinitionResolver::kernel(wire::Id id, RowId process, Nanoseconds originNs)
{
    return fromProperties(id, Role::Kernel, [&](const PropertyList& properties) {
        return database_.insert("INSERT INTO kernel VALUES(NULL, ?, ?, ?)", kernelName(id),
                                catalogue_.name(properties.text("name").value_or("")),
                                orNull(build(properties.reference("program"), process, originNs)));
    });
}

RowId DefinitionResolver::kernelName(wire::Id id)
{
    return fromProperties(id, Role::KernelName, [&](const PropertyList& properties) {
        return catalogue_.name(demangle(properties.text("name").value_or("")));
    });
}

} // namespace warpline
