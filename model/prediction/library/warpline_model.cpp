#include "model/prediction/library/warpline_model.h"

#include "model/prediction/language/model.h"

#include <fmt/core.h>

using namespace warpline;
using namespace warpline::prediction;

// NOLINTBEGIN(readability-identifier-naming)
struct warpline_model {
    ModelText text;
    Result<Hardware> hardware;
    Settings settings;
    std::string error;
};

#pragma GCC visibility push(default)

warpline_model* warpline_model_open(const char* lua, const char* hardware_path)
try {
    return new warpline_model{{"model", lua},
                              hardware_path != nullptr ? Hardware::read(hardware_path) : Hardware::generic()};
} catch (const std::exception&) {
    return nullptr;
}

void warpline_model_close(warpline_model* model)
{
    delete model;
}

void warpline_model_set(warpline_model* model, const char* name, double value)
{
    model->settings[name] = fmt::format("{}", value);
}

void warpline_model_set_text(warpline_model* model, const char* name, const char* value)
{
    model->settings[name] = value;
}

double warpline_model_seconds(warpline_model* model)
try {
    const auto prediction = model->hardware
                                ? predict(model->text, *model->hardware, model->settings, [](const std::string&) {})
                                : model->hardware.error();
    model->error = prediction ? "" : prediction.error().message;
    return prediction ? prediction->totalNs / 1e9 : -1;
} catch (const std::exception& failure) {
    model->error = failure.what();
    return -1;
}

int warpline_model_choose(warpline_model* model, const char* name, const char* const* values, int count)
{
    int best = -1;
    double least = 0;
    for (int index = 0; index < count; ++index) {
        warpline_model_set_text(model, name, values[index]);
        const double seconds = warpline_model_seconds(model);
        if (seconds < 0) {
            return -1;
        }
        if (best < 0 || seconds < least) {
            best = index;
            least = seconds;
        }
    }
    if (best >= 0) {
        warpline_model_set_text(model, name, values[best]);
    }
    return best;
}

const char* warpline_model_error(const warpline_model* model)
{
    return model->error.c_str();
}

#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
