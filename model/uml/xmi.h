// An Eclipse UML2 model as Papyrus saves it: a tree of elements, their references, and the stereotypes applied to them.
#pragma once

#include "model/core/text_file.h"

#include <memory>
#include <stdexcept>
#include <unordered_map>
#include <vector>

namespace warpline::uml {

/// What is wrong with a model. It ends the work on it, and `guarded` turns it into an Error.
struct ModelError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <typename Work>
auto guarded(const Work& work) -> Result<decltype(work())>
{
    try {
        return work();
    } catch (const ModelError& error) {
        return Error{error.what()};
    }
}

struct Node;
using Nodes = std::vector<const Node*>;

struct Node {
    std::string tag;  ///< As written.
    std::string type; ///< "Class", or a stereotype's name, with no prefix.
    std::string id;
    std::vector<std::pair<std::string, std::string>> attributes;
    std::string text;
    const Node* parent = nullptr;
    Nodes children;
    std::size_t offset = 0; ///< Of its "<" in the text.
    int line = 0;

    /// XMI may write a feature as an attribute or as a child. Empty where there is neither.
    [[nodiscard]] std::string value(std::string_view feature) const;
    [[nodiscard]] const Node* child(std::string_view childTag) const;
    [[nodiscard]] std::string name() const { return value("name"); }

    /// `Property "m"`, or for one with no name, its id and owner.
    [[nodiscard]] std::string describe() const;
};

class Xmi {
public:
    static constexpr std::size_t largestFile = std::size_t{64} << 20U;

    static Result<Xmi> read(const Path& path);
    static Result<Xmi> parse(TextFile file, const Path& path);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const TextFile& file() const { return file_; }
    [[nodiscard]] const Node& model() const { return *model_; }

    /// The UML elements, each before what it owns.
    [[nodiscard]] const Nodes& elements() const { return elements_; }
    [[nodiscard]] const Nodes& applications() const { return applications_; }
    [[nodiscard]] const Node* find(const std::string& id) const;

    /// Those in other files are left out.
    [[nodiscard]] Nodes references(const Node& node, std::string_view feature) const;
    [[nodiscard]] const Node* reference(const Node& node, std::string_view feature) const;

    [[nodiscard]] const Nodes& stereotypesOf(const Node& element) const;
    [[nodiscard]] const Node* stereotype(const Node& element, std::string_view name) const;

    /// Throws "FILE:LINE: Property "m" PROBLEM."
    [[noreturn]] void fail(const Node& node, const std::string& problem) const;

private:
    void readTree();
    void index();
    void checkReferences() const;

    Path path_;
    TextFile file_;
    std::vector<std::unique_ptr<Node>> nodes_;
    const Node* model_ = nullptr;
    Nodes elements_;
    Nodes applications_;
    std::unordered_map<std::string, const Node*> byId_;
    std::unordered_map<const Node*, Nodes> stereotypes_;
};

} // namespace warpline::uml
