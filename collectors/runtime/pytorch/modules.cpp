#include "collectors/runtime/pytorch/modules.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/pytorch/python_api.h"
#include "collectors/runtime/registry.h"
#include "collectors/wire/spool_layout.h"

#include <algorithm>
#include <optional>
#include <ranges>

namespace warpline::collect::pytorch {
namespace {

constexpr std::size_t mostNesting = 128;
constexpr int freeRequestsOfClass = 4;
constexpr std::int64_t timeForEachNamingNs = 200; // Beyond those, naming takes at most this part of the run.

struct Known {
    PythonObject weakReference; ///< Tells a module from a later one at its address.
    const Scope* scope;
};

struct Names {
    std::unordered_map<wire::Id, Scope> scopes;
    std::unordered_map<PythonObject, Known> modules;
    std::unordered_map<PythonObject, int> requestsByClass;
    std::int64_t nextRequestNs = 0;
};

bool isAlive(PythonObject module, const Known& known)
{
    return fieldAt(known.weakReference, 16) == module;
}

bool isModule(PythonObject object)
{
    return derivesFrom(object, "Module");
}

bool isModuleOrOptimiser(PythonObject object)
{
    return isModule(object) || derivesFrom(object, "Optimizer");
}

const Scope* knownScope(PythonObject module)
{
    const std::lock_guard lock(registryMutex());
    const auto& modules = immortal<Names>().modules;
    const auto found = modules.find(module);
    return found != modules.end() && isAlive(module, found->second) ? found->second.scope : nullptr;
}

const Scope* scopeOf(PythonObject module, const Scope* parent, const std::string& attribute)
{
    const bool hasPath = parent != nullptr && parent->parent != nullptr;
    return scopeFor(parent, derivesFrom(module, "_Loss") ? "Loss" : "Module",
                    hasPath ? parent->name + '.' + attribute : attribute, classOf(module));
}

/// For a module that no other holds as an attribute.
const Scope* scopeByClass(PythonObject module, const Scope* caller)
{
    const std::string name(classOf(module));
    return scopeOf(module, caller, caller != nullptr ? '(' + name + ')' : name);
}

/// Names the modules of a stack, and all that they hold. It needs the GIL.
class Naming {
public:
    void nameStack(std::span<const PythonObject> innermostFirst)
    {
        const Scope* caller = nullptr;
        for (const PythonObject module : std::views::reverse(innermostFirst)) {
            if (!found_.contains(module) && isModule(module)) {
                const Scope* known = knownScope(module);
                const PythonObject inner = unwrapped(module);
                name(module,
                     known != nullptr    ? known
                     : caller != nullptr ? scopeByClass(inner, caller)
                                         : rootScope(inner),
                     0);
            }
            caller = found_.contains(module) ? found_[module] : caller;
        }
        store();
    }

private:
    /// Borrowed, and null for what is not a torch.nn.Module after all.
    static PythonObject childrenOf(PythonObject module)
    {
        const PythonObject attributes = python()->dictOf(module, nullptr);
        const PythonObject children = attributes != nullptr ? python()->dictItem(attributes, "_modules") : nullptr;
        python()->release(attributes);
        return children;
    }

    /// torch.compile wraps a module in another, which has no place in the paths that the user knows.
    static PythonObject unwrapped(PythonObject module)
    {
        const PythonObject children = childrenOf(module);
        const PythonObject original = children != nullptr ? python()->dictItem(children, "_orig_mod") : nullptr;
        return original != nullptr && isModule(original) ? original : module;
    }

    /// Two living models of one class are "Net" and "Net #2".
    static const Scope* rootScope(PythonObject module)
    {
        const auto isTaken = [](const Scope* scope) {
            const std::lock_guard lock(registryMutex());
            return std::ranges::any_of(immortal<Names>().modules, [scope](const auto& entry) {
                return entry.second.scope == scope && isAlive(entry.first, entry.second);
            });
        };
        const Scope* known = knownScope(module);
        const Scope* scope = scopeByClass(module, nullptr);
        for (int number = 2; known == nullptr && isTaken(scope); ++number) {
            scope = scopeOf(module, nullptr, std::string(classOf(module)) + " #" + std::to_string(number));
        }
        return known != nullptr ? known : scope;
    }

    void name(PythonObject outer, const Scope* scope, std::size_t depth)
    {
        if (depth > mostNesting || !found_.try_emplace(outer, scope).second) {
            return;
        }
        const PythonObject module = unwrapped(outer);
        found_.try_emplace(module, scope);
        const PythonObject children = childrenOf(module);
        PythonObject key = nullptr;
        PythonObject child = nullptr;
        for (std::ptrdiff_t at = 0; children != nullptr && python()->dictNext(children, &at, &key, &child) != 0;) {
            if (derivesFrom(key, "str") && isModule(child)) {
                name(child, scopeOf(unwrapped(child), scope, textOf(key)), depth + 1);
            }
        }
    }

    void store()
    {
        std::vector<std::pair<PythonObject, Known>> entries;
        for (const auto& [module, scope] : found_) {
            if (const PythonObject reference = python()->weakReference(module, nullptr)) {
                entries.emplace_back(module, Known{reference, scope});
            }
        }
        std::vector<PythonObject> unneeded;
        {
            const std::lock_guard lock(registryMutex());
            auto& modules = immortal<Names>().modules;
            std::erase_if(modules, [&](const auto& entry) {
                const bool goes = !isAlive(entry.first, entry.second) || found_.contains(entry.first);
                unneeded.push_back(goes ? entry.second.weakReference : nullptr);
                return goes;
            });
            modules.insert(entries.begin(), entries.end());
        }
        std::ranges::for_each(unneeded, python()->release);
    }

    std::unordered_map<PythonObject, const Scope*> found_;
};

/// A script that makes a module for each call, as `nn.ReLU()(x)` does, must not pay for a naming each time.
bool mayRequest(PythonObject module)
{
    const std::lock_guard lock(registryMutex());
    auto& names = immortal<Names>();
    int& requests = names.requestsByClass[typeOf(module)];
    requests = std::min(requests + 1, freeRequestsOfClass + 1);
    return requests <= freeRequestsOfClass || wire::nowNs() >= names.nextRequestNs;
}

const Scope* nameCurrentModule()
{
    std::array<PythonObject, mostNesting> storage{};
    auto stack = findSelves(isModule, storage);
    stack = stack.first(stack.size() - std::ranges::unique(stack).size());
    const auto outermostFirst = std::views::reverse(stack);
    const auto stranger = std::ranges::find(outermostFirst, nullptr, knownScope);
    if (stranger != outermostFirst.end() && mayRequest(*stranger)) {
        const std::int64_t startNs = wire::nowNs();
        withGil([stack] { Naming().nameStack(stack); });
        const std::lock_guard lock(registryMutex());
        immortal<Names>().nextRequestNs = startNs + ((wire::nowNs() - startNs) * timeForEachNamingNs);
    }
    const Scope* scope = nullptr;
    for (const PythonObject module : outermostFirst) {
        const Scope* known = knownScope(module);
        scope = known != nullptr ? known : scopeByClass(module, scope);
    }
    return scope;
}

} // namespace

const Scope* scopeFor(const Scope* parent, std::string_view type, const std::string& name, std::string_view detail)
{
    std::string content = std::string(type) + '\0' + name + '\0' + std::string(detail);
    const wire::Id id = mix(parent != nullptr ? parent->id : 0, hashOf(content));
    const std::lock_guard lock(registryMutex());
    return &immortal<Names>().scopes.try_emplace(id, Scope{parent, name, std::move(content), id}).first->second;
}

const Scope* currentScope()
{
    PythonObject self = nullptr;
    if (python() == nullptr || findSelves(isModuleOrOptimiser, {&self, 1}).empty()) {
        return nullptr;
    }
    if (const Scope* known = knownScope(self)) {
        return known;
    }
    return isModule(self) ? nameCurrentModule() : scopeFor(nullptr, "Optimiser", "optimiser", "");
}

} // namespace warpline::collect::pytorch
