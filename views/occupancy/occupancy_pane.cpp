#include "views/occupancy/occupancy_pane.h"

#include "model/analysis/device_lookup.h"
#include "model/analysis/occupancy_tables.h"
#include "model/core/units.h"
#include "views/common/text.h"
#include "views/occupancy/occupancy_chart.h"
#include "views/occupancy/resource_slider.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QScopedValueRollback>
#include <QSpinBox>
#include <QStyle>
#include <cmath>

namespace warpline {
namespace {

constexpr int recordedDevice = -1;
constexpr std::array resources{&BlockResources::threads, &BlockResources::registers, &BlockResources::sharedBytes};

QLabel* makeLabel(const char* name)
{
    auto* text = new QLabel;
    text->setObjectName(name);
    text->setTextFormat(Qt::PlainText);
    text->setWordWrap(true);
    return text;
}

} // namespace

OccupancyPane::OccupancyPane(Document* document)
    : document_(document), devices_(new QComboBox), percent_(makeLabel("occupancyPercent")),
      limit_(makeLabel("occupancyLimit")), time_(makeLabel("occupancyTime")), remark_(makeLabel("occupancyRemark"))
{
    setObjectName("occupancy");
    setAccessibleName(tr("Occupancy calculator"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* page = new QWidget;
    page->setObjectName("page");
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(10, 8, 10, 4);
    layout->setSpacing(5);
    layout->addLayout(makeControls(document == nullptr));
    layout->addLayout(makeVerdict());
    layout->addWidget(remark_);
    layout->addWidget(chartArea_ = makeCharts(), 1);
    layout->addStretch();
    setWidget(page);
    remark_->setProperty("faint", true);

    adoptDevice();
    moveTo({{256, 1, 1}, 32, 0});
    if (document != nullptr) {
        job_.emplace(document->pointerWorker());
        connect(&document->selection(), &Selection::changed, this, &OccupancyPane::followSelection);
    }
}

QGridLayout* OccupancyPane::makeControls(bool asksForItems)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(3);
    devices_->setObjectName("device");
    devices_->setAccessibleName(tr("Device"));
    devices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    devices_->setMaxVisibleItems(24);
    // Boards first, then architectures.
    for (const bool boards : {true, false}) {
        for (int index = 0; const Device& known : deviceDatabase().devices()) {
            if ((known.sms > 0) == boards) {
                const bool namesCapability = boards && !known.computeCapability.empty();
                devices_->addItem(label(known.name + (namesCapability ? " (" + known.computeCapability + ')' : "")),
                                  index);
            }
            ++index;
        }
        if (boards) {
            devices_->insertSeparator(devices_->count());
        }
    }
    devices_->setCurrentIndex(std::max(devices_->findText("H200", Qt::MatchStartsWith), 0));
    connect(devices_, &QComboBox::currentIndexChanged, this, &OccupancyPane::adoptDevice);
    grid->addWidget(devices_, 0, 0, 1, 3);

    threads_ = new ResourceSlider(grid, tr("Block size"), "block");
    registers_ = new ResourceSlider(grid, tr("Registers"), "registers");
    shared_ = new ResourceSlider(grid, tr("Shared bytes"), "shared");
    registers_->setSpecialText(tr("unknown"));
    for (ResourceSlider* slider : {threads_, registers_, shared_}) {
        connect(slider, &ResourceSlider::changed, this, &OccupancyPane::refresh);
    }
    if (asksForItems) {
        auto* caption = new QLabel(tr("Items"));
        caption->setProperty("faint", true);
        items_ = new QSpinBox;
        items_->setObjectName("items");
        items_->setAccessibleName(caption->text());
        items_->setButtonSymbols(QAbstractSpinBox::NoButtons);
        items_->setAlignment(Qt::AlignRight);
        items_->setRange(1, INT_MAX);
        items_->setValue(1'000'000);
        connect(items_, &QSpinBox::valueChanged, this, &OccupancyPane::refresh);
        const int row = grid->rowCount();
        grid->addWidget(caption, row, 0);
        grid->addWidget(items_, row, 1, 1, 2, Qt::AlignRight);
    }
    return grid;
}

QLayout* OccupancyPane::makeVerdict()
{
    percent_->setWordWrap(false);
    percent_->setAccessibleDescription(tr("Occupancy"));
    time_->setProperty("faint", true);
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(0);
    grid->addWidget(percent_, 0, 0, 2, 1);
    grid->addWidget(limit_, 0, 1);
    grid->addWidget(time_, 1, 1);
    grid->setColumnStretch(1, 1);
    return grid;
}

QWidget* OccupancyPane::makeCharts()
{
    charts_ = {new OccupancyChart(tr("Threads a block"), 1), new OccupancyChart(tr("Registers a thread"), 1),
               new OccupancyChart(tr("Shared KiB a block"), 1024)};
    for (std::size_t index = 0; ResourceSlider * slider : {threads_, registers_, shared_}) {
        connect(charts_.at(index++), &OccupancyChart::picked, slider, &ResourceSlider::setValue);
    }
    auto* area = new QWidget;
    auto* grid = new QGridLayout(area);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(charts_[0], 0, 0, 1, 2);
    grid->addWidget(charts_[1], 1, 0);
    grid->addWidget(charts_[2], 1, 1);
    return area;
}

void OccupancyPane::propose(const Subject& launch, const LaunchConfig& config)
{
    proposal_ = config;
    document_->selection().select(launch);
}

void OccupancyPane::followSelection()
{
    const Trace& trace = document_->selection().trace();
    const auto inCall = std::ranges::find(trace.work, EventKind::Launch, &PlacedEvent::kind);
    RowId launch = trace.kernel != 0 && inCall != trace.work.end() ? inCall->id : 0;
    launch = trace.event && trace.event->kind == EventKind::Launch ? trace.event->id : launch;
    if (proposal_ || (launch != 0 && (!kernel_ || kernel_->launch.firstLaunch != launch))) {
        job_->run([launch](const Recording& recording) { return whatIfOf(recording, launch); },
                  [this](std::optional<WhatIfKernel> kernel) { load(std::move(kernel)); });
    }
}

void OccupancyPane::load(std::optional<WhatIfKernel> kernel)
{
    // A device that the user has chosen stays, so that kernels can be compared on it.
    const bool followsRecording = !kernel_ || isAsRecorded();
    {
        const QSignalBlocker quiet(devices_);
        const bool hadRecorded = devices_->itemData(0) == recordedDevice;
        kernel_ = std::move(kernel);
        if (hadRecorded && !kernel_) {
            devices_->removeItem(0);
        } else if (kernel_) {
            const QString name = label(kernel_->name).left(40);
            const QString title =
                kernel_->device.name.empty() ? name : tr("%1 on %2").arg(name, label(kernel_->device.name));
            hadRecorded ? devices_->setItemText(0, title) : devices_->insertItem(0, title, recordedDevice);
            devices_->setCurrentIndex(followsRecording ? 0 : devices_->currentIndex());
        }
    }
    adoptDevice();
    LaunchConfig start = kernel_ ? kernel_->launch.config : config();
    start.block = kernel_ && !kernel_->launch.hasBlock ? Extent{256, 1, 1} : start.block;
    moveTo(std::exchange(proposal_, {}).value_or(start));
}

void OccupancyPane::moveTo(const LaunchConfig& config)
{
    {
        const QScopedValueRollback guard(loading_, true);
        shape_ = config.block;
        threads_->setValue(volumeOf(config.block));
        registers_->setValue(config.registers);
        shared_->setValue(config.sharedBytes);
    }
    refresh();
}

void OccupancyPane::adoptDevice()
{
    const Device& chosen = device();
    const auto number = [&chosen](std::int64_t figure, int fallback) {
        return chosen.hasOccupancy() ? static_cast<int>(figure) : fallback;
    };
    {
        const QScopedValueRollback guard(loading_, true);
        threads_->setRange(1, number(std::max<std::int64_t>(chosen.warpSize / 2, 1), 16),
                           number(chosen.threadsPerBlock, 1024), 16384);
        registers_->setRange(0, 1, number(chosen.registersPerThread, 255), 1024);
        shared_->setRange(0, number(chosen.sharedUnit, 128), number(chosen.mostSharedBytes(), 49152), 16 << 20);
    }
    refresh();
}

const Device& OccupancyPane::device() const
{
    static const Device none;
    if (isAsRecorded()) {
        return kernel_->device;
    }
    const QVariant index = devices_->currentData();
    return index.isValid() ? deviceDatabase().devices().at(index.toInt()) : none;
}

bool OccupancyPane::isAsRecorded() const
{
    return kernel_ && devices_->currentData() == recordedDevice;
}

LaunchConfig OccupancyPane::config() const
{
    const Extent items = kernel_ ? kernel_->launch.items : Extent{1, 1, 1};
    return {blockLike(shape_, items, threads_->value(), device().warpSize), registers_->value(), shared_->value()};
}

TimeModel OccupancyPane::model() const
{
    if (!kernel_ || !kernel_->launch.hasBlock) {
        const Extent items =
            kernel_ ? kernel_->launch.items : Extent{items_ != nullptr ? items_->value() : 1'000'000, 1, 1};
        return {device(), {.items = items, .config = config(), .sharedGrowsWithBlock = false}};
    }
    KernelProfile profile = profileOf(kernel_->launch, kernel_->traits, isAsRecorded());
    // Registers that the user gives are what the kernel had, and not a change to it.
    profile.config.registers = profile.config.registers != 0 ? profile.config.registers : registers_->value();
    return {device(), std::move(profile)};
}

QString OccupancyPane::describeTime(const TimeModel& model) const
{
    if (!kernel_ || !kernel_->launch.hasBlock) {
        const auto best = kernel_ || items_ != nullptr ? model.bestConfig() : std::nullopt;
        return best ? tr("Suggested: a grid of %1 with blocks of %2")
                          .arg(label(formatSides(gridFor(model.profile().items, best->block))),
                               label(formatSides(best->block)))
                    : QString();
    }
    const auto ratio = model.timeRatio(config());
    const Nanoseconds recordedNs = kernel_->launch.medianNs;
    if (!ratio) {
        return tr("The recorded launch cannot run on this device");
    }
    if (!isAsRecorded() || recordedNs == 0) {
        return tr("Predicted: %1 of the recorded launch's time here").arg(label(formatPercent(*ratio)));
    }
    if (*ratio == 1) {
        return tr("Recorded: %1").arg(label(formatDuration(recordedNs)));
    }
    return tr("Predicted: %1, from %2 (%3)")
        .arg(label(formatDuration(std::llround(*ratio * static_cast<double>(recordedNs)))),
             label(formatDuration(recordedNs)), QString::asprintf("%+.0f%%", 100 * (*ratio - 1)).replace('-', u'−'));
}

QString OccupancyPane::remarks() const
{
    QStringList lines;
    if (isAsRecorded() && kernel_ && kernel_->achievedOccupancy) {
        lines << tr("Achieved as recorded: %1").arg(label(formatPercent(*kernel_->achievedOccupancy)));
    }
    if (!device().hasOccupancy()) {
        lines << label(whyNoOccupancy(device())) + ' ' +
                     tr("Choose a GPU above to see what this launch would do there.");
    } else if (kernel_ && registers_->value() == 0) {
        lines << tr("The driver reports no registers. Give them above.");
    } else if (kernel_ && !kernel_->launch.hasBlock) {
        lines << tr("The driver chose this kernel's block, and does not tell which.");
    }
    if (!deviceDatabase().problems().empty()) {
        lines << tr("A device was left out: %1").arg(label(deviceDatabase().problems().front()));
    }
    return lines.join('\n');
}

void OccupancyPane::refresh()
{
    if (loading_) {
        return;
    }
    const Device& chosen = device();
    remark_->setText(remarks());
    remark_->setHidden(remark_->text().isEmpty());
    for (QWidget* part : std::initializer_list<QWidget*>{percent_, limit_, time_, chartArea_}) {
        part->setVisible(chosen.hasOccupancy());
    }
    if (!chosen.hasOccupancy()) {
        return;
    }
    const BlockResources block = config().resources();
    const Occupancy occupancy = occupancyOf(chosen, block);
    for (std::size_t index = 0; index < charts_.size(); ++index) {
        charts_[index]->display(occupancyCurve(chosen, block, resources[index]),
                                {block.*resources[index], occupancy.ratio});
    }
    percent_->setText(label(formatPercent(occupancy.ratio)));
    percent_->setProperty("good", occupancy.ratio > 0.6);
    percent_->style()->polish(percent_);
    if (occupancy.blocksPerSm == 0) {
        limit_->setText(label(whyItCannotRun(chosen, block)));
        time_->clear();
        return;
    }
    const std::array limiters{tr("warps"), tr("blocks"), tr("registers"), tr("shared memory")};
    const QString blocks = occupancy.blocksPerSm == 1 ? tr("1 block") : tr("%1 blocks").arg(occupancy.blocksPerSm);
    const QString shape =
        config().block[0] != block.threads ? tr("%1 of %2").arg(blocks, label(formatSides(config().block))) : blocks;
    limit_->setText(tr("%1 an SM · limit: %2").arg(shape, limiters.at(static_cast<std::size_t>(occupancy.limiter))));
    const TimeModel times = model();
    const Waves waves = wavesOf(chosen, occupancy, volumeOf(gridFor(times.profile().items, config().block)));
    const QString spread =
        (tr("%1 waves, the last %2 full") + '\n')
            .arg(label(formatReal(waves.count, waves.count < 1 ? 2 : 1)), label(formatPercent(waves.tail)));
    time_->setText(
        ((waves.count > 0 && (kernel_ || items_ != nullptr) ? spread : QString()) + describeTime(times)).trimmed());
}

} // namespace warpline
