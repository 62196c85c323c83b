#include "advisor/feedback/annotate.h"

#include "advisor/feedback/occupancy_image.h"
#include "model/analysis/device_lookup.h"
#include "model/core/units.h"
#include "model/design/design.h"
#include "model/generator/model_change.h"
#include "model/uml/xmi_edit.h"

#include <algorithm>
#include <fmt/format.h>

namespace warpline {
namespace {

constexpr std::string_view ownIds = "_warpline_";

std::string base64(std::string_view bytes)
{
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        std::uint32_t group = 0;
        for (std::size_t next = at; next < at + 3; ++next) {
            group = (group << 8U) | (next < bytes.size() ? static_cast<unsigned char>(bytes[next]) : 0U);
        }
        for (std::size_t digit = 0; digit < 4; ++digit) {
            text += at + digit <= bytes.size() ? digits[(group >> (18 - (6 * digit))) & 63U] : '=';
        }
    }
    return text;
}

/// Papyrus shows a comment's body as HTML.
std::string paragraph(std::string_view text)
{
    std::string html;
    for (const char letter : text) {
        html += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : letter == '&' ? "&amp;" : std::string(1, letter);
    }
    return text.empty() ? "" : "<p>" + html + "</p>";
}

class Annotator {
public:
    Annotator(const Recording& recording, const uml::Xmi& model, const AdviceOptions& options)
        : recording_(recording), model_(model), options_(options), design_(designOf(recording))
    {}

    Result<Annotation> run()
    {
        if (design_.source != Design::Source::TraceMap) {
            return Error{"the recording has no trace map, so nothing ties it to a model. Give one with --trace-map."};
        }
        addMeasures();
        const Findings findings = advise(recording_, options_);
        for (const Advice& advice : findings.advice) {
            addHint(advice, findings);
        }
        if (comments_.empty()) {
            return Error{
                missing_.empty()
                    ? "no kernel or host task of the recording is in its trace map, so there is nothing to write."
                    : fmt::format("{} has no {}, nor any other element that was measured. Is it the model of this run?",
                                  model_.path().string(), *missing_.begin())};
        }
        std::ranges::copy(findings.problems, std::back_inserter(result_.warnings));
        for (const std::string& element : missing_) {
            result_.warnings.push_back(fmt::format("the model has no {}, so its comment is left out.", element));
        }
        result_.warnings.insert(result_.warnings.end(), design_.note.empty() ? 0 : 1, design_.note);
        uml::XmiEdit edit(model_);
        for (const uml::Node* element : model_.elements()) {
            if (element->type == "Comment" && element->id.starts_with(ownIds)) {
                edit.remove(*element);
            }
        }
        edit.append(model_.model(), comments_);
        result_.bytes = model_.file().encoded(edit.result());
        return std::move(result_);
    }

private:
    /// By its id, or where another generator has ids of its own, by a type and name that only one element has.
    const uml::Node* nodeOf(ElementIndex index)
    {
        const Element& element = design_.map[index];
        const uml::Node* node = model_.find(element.id);
        if (node == nullptr || node->type != element.type) {
            const auto isAlike = [&element](const uml::Node* one) {
                return one->type == element.type && one->name() == element.name;
            };
            const uml::Nodes& all = model_.elements();
            node = std::ranges::count_if(all, isAlike) == 1 ? *std::ranges::find_if(all, isAlike) : nullptr;
        }
        if (node == nullptr || node == &model_.model()) {
            missing_.insert(design_.map.describe(index));
            return nullptr;
        }
        return node;
    }

    bool add(ElementIndex element, const std::string& html)
    {
        const uml::Node* node = nodeOf(element);
        if (node != nullptr) {
            comments_.push_back(fmt::format(
                R"(<ownedComment xmi:type="uml:Comment" xmi:id="{}{}" annotatedElement="{}"><body>{}</body></ownedComment>)",
                ownIds, comments_.size() + 1, uml::escapedXml(node->id), uml::escapedXml(html)));
        }
        return node != nullptr;
    }

    void addMeasures()
    {
        std::set<ElementIndex> takers;
        for (const DesignWork& work : design_.work) {
            std::ranges::copy(design_.map.takersOf(work.elements, "time"), std::inserter(takers, takers.end()));
        }
        for (const ElementIndex element : takers) {
            if (design_.map[element].type == "Unattributed") {
                result_.warnings.push_back(fmt::format("{} of kernels belong to no element of the model.",
                                                       formatDuration(design_.taken[element].totalNs())));
                continue;
            }
            const Measure& measure = design_.taken[element];
            const double share = static_cast<double>(measure.totalNs()) /
                                 static_cast<double>(std::max<Nanoseconds>(design_.whole.totalNs(), 1));
            std::string html = paragraph(fmt::format("Warpline: {}, {} of the time of all tasks.",
                                                     formatDuration(measure.totalNs()), formatPercent(share)));
            for (const auto& [title, count, timeNs, one, many] :
                 {std::tuple("On a device", measure.launches, measure.kernelNs, "launch", "launches"),
                  std::tuple("On the host", measure.hostRuns, measure.hostNs, "run", "runs"),
                  std::tuple("Copies", measure.transfers, measure.transferNs, "copy", "copies")}) {
                html += count > 0 ? paragraph(fmt::format("{}: {} in {}.", title, formatDuration(timeNs),
                                                          formatCount(count, one, many)))
                                  : "";
            }
            if (const auto before = design_.before.find(element); before != design_.before.end()) {
                html += paragraph(fmt::format("Before the change \"{}\": {}, and {} for copies.", design_.change,
                                              formatDuration(before->second.totalNs),
                                              formatDuration(before->second.transferNs)));
            }
            result_.measures += add(element, html) ? 1 : 0;
        }
    }

    [[nodiscard]] std::string chartOf(const Advice& advice) const
    {
        const auto devices = recordedDevices(recording_);
        const auto recorded = devices.find(advice.device.value_or(unknown));
        const Device device = options_.asDevice.value_or(recorded != devices.end() ? recorded->second : Device());
        if (!advice.suggestedConfig || !device.hasOccupancy()) {
            return "";
        }
        const auto* current = std::get_if<std::int64_t>(&advice.current);
        const std::string svg = occupancySvg(device, advice.suggestedConfig->resources(),
                                             current != nullptr ? std::optional(*current) : std::nullopt,
                                             advice.suggestedConfig->resources().threads);
        return fmt::format(R"(<p><img alt="Occupancy by block size" src="data:image/svg+xml;base64,{}"/></p>)",
                           base64(svg));
    }

    void addHint(const Advice& advice, const Findings& findings)
    {
        std::string html;
        const auto& request = advice.request;
        if (const auto change =
                request && request->block ? generator::withBlock(model_, request->element, *request->block) : Error()) {
            html += paragraph(fmt::format("Warpline: give this task the shape {}.", uml::toText(change->shape)));
        }
        html += paragraph((html.empty() ? "Warpline: " : "") + render(advice.change));
        html += paragraph(fmt::format("{} This is {}{}.", render(std::array{describeGain(advice, findings.runNs)}),
                                      advice.basis == Basis::Measured ? "measured" : "predicted",
                                      options_.asDevice ? " for " + options_.asDevice->name : ""));
        html += paragraph(render(advice.evidence)) + (advice.rule == "block-size" ? chartOf(advice) : "");
        bool isWritten = false;
        for (const std::string& id : std::span(advice.elements).first(request ? 1 : advice.elements.size())) {
            const ElementIndex element = design_.map.find(id);
            isWritten = (element != noElement && design_.map[element].type != "Unattributed" && add(element, html)) ||
                        isWritten;
        }
        result_.hints += isWritten ? 1 : 0;
    }

    const Recording& recording_;
    const uml::Xmi& model_;
    const AdviceOptions& options_;
    Design design_;
    Annotation result_;
    std::vector<std::string> comments_;
    std::set<std::string> missing_;
};

} // namespace

Result<Annotation> annotate(const Recording& recording, const uml::Xmi& model, const AdviceOptions& options)
{
    return Annotator(recording, model, options).run();
}

} // namespace warpline
