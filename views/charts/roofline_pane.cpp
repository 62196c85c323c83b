#include "views/charts/roofline_pane.h"

#include "model/analysis/counters/roofline.h"
#include "views/charts/chart.h"
#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QSplitter>

namespace warpline {
namespace {

constexpr double giga = 1e9;
constexpr std::size_t mostDots = 60;

/// The factor by which the axis goes on beyond the dots and the ridge.
constexpr double margin = 6;

QString realText(double value)
{
    return label(formatCell(value, Unit::Real));
}

/// From `lowest` along the memory's slope to the ridge, and level from there to `highest`.
ChartSeries roofOf(const Roofs& roofs, double flops, const QString& caption, std::pair<double, double> intensities)
{
    const auto [lowest, highest] = intensities;
    return {ChartSeries::Shape::Line,
            theme().faintText,
            {},
            {{lowest, lowest * roofs.bytes / giga},
             {flops / roofs.bytes, flops / giga},
             {.x = highest, .y = flops / giga, .caption = caption}}};
}

} // namespace

RooflinePane::RooflinePane(Document& document, QWidget* table)
    : document_(document), chart_(new Chart("rooflineChart", tr("Roofline"))),
      refresher_(this, document, tr("Reading counters"), [this] {
          refresher_.job().run(
              [range = document_.selection().timeRange()](const Recording& recording) {
                  std::pair<Roofline, Names> found{rooflineOf(recording, {.range = range}), {}};
                  for (const RooflinePoint& point : found.first.points) {
                      found.second[point.kernel] = recording.name(point.kernel);
                  }
                  return found;
              },
              [this](const std::pair<Roofline, Names>& found) { display(found.first, found.second); });
      })
{
    auto* splitter = new QSplitter;
    splitter->addWidget(chart_);
    splitter->addWidget(table);
    splitter->setSizes({4000, 6000});
    makeTightLayout(this)->addWidget(splitter);
    chart_->hide();
    refresher_.whenCancelled = [this] { chart_->hide(); };
    connect(chart_, &Chart::chosen, this,
            [this](const Subject& kernel) { document_.selection().select(kernel, this); });
}

void RooflinePane::display(const Roofline& roofline, const Names& names)
{
    std::vector<ChartSeries> dots;
    std::pair intensities(HUGE_VAL, 0.0);
    const auto include = [&intensities](double intensity) {
        intensities = {std::min(intensities.first, intensity / margin),
                       std::max(intensities.second, intensity * margin)};
    };
    for (const RooflinePoint& point : roofline.points) {
        if (point.flops > 0 && point.bytes > 0 && point.timeNs > 0 && dots.size() < mostDots) {
            const double intensity = point.flops / point.bytes;
            const double rate = point.flops / point.timeNs;
            const QString name = label(formatCell(names.at(point.kernel), Unit::Kernel));
            const QString figures =
                point.hasBareTime ? tr("%1 GFLOP/s at %2 FLOP/byte") : tr("At least %1 GFLOP/s at %2 FLOP/byte");
            dots.push_back({ChartSeries::Shape::Dots,
                            document_.colourOf(EventKind::Launch, point.kernel),
                            {},
                            {{intensity, rate, 0, Subject::kernel(point.kernel),
                              name + '\n' + figures.arg(realText(rate), realText(intensity)),
                              point.hasBareTime ? name : name + " ↑"}}});
            include(intensity);
        }
    }
    for (const auto& [device, roofs] : roofline.roofs) {
        for (const double flops : {roofs.singleFlops, roofs.doubleFlops}) {
            if (flops > 0 && roofs.bytes > 0) {
                include(flops / roofs.bytes);
            }
        }
    }
    ChartContent content{{tr("FLOP/byte"), Unit::Real, true}, {tr("GFLOP/s"), Unit::Real, true}};
    for (const auto& [device, roofs] : roofline.roofs) {
        for (const auto& [flops, caption] :
             {std::pair{roofs.singleFlops, tr("single")}, {roofs.doubleFlops, tr("double")}}) {
            if (flops > 0 && roofs.bytes > 0) {
                content.series.push_back(roofOf(roofs, flops, caption, intensities));
            }
        }
        if (roofs.singleFlops > 0 && roofs.bytes > 0) {
            const QString peaks = roofs.areMeasured ? tr("Measured: %1 GFLOP/s, %2") : tr("Listed: %1 GFLOP/s, %2");
            content.series.back().name =
                (roofline.roofs.size() > 1 ? tr("Device %1").arg(device) + " · " : QString()) +
                peaks.arg(realText(roofs.singleFlops / giga),
                          label(formatCell(std::int64_t{std::llround(roofs.bytes)}, Unit::BytesPerSecond)));
        }
    }
    chart_->setVisible(!dots.empty());
    std::ranges::move(dots, std::back_inserter(content.series));
    chart_->display(std::move(content));
}

} // namespace warpline
