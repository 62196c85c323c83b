/* Evaluates a performance model inside a program, to choose an algorithm, a device or a number of processors.
 * Link with -lwarpline-model. One thread at a time may use a model. */
#ifndef WARPLINE_MODEL_H
#define WARPLINE_MODEL_H

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming, modernize-use-using) */
typedef struct warpline_model warpline_model;

/* `lua` is the model's text. `hardware_path` may be NULL, for usual costs. Returns NULL only without memory; a
 * description that cannot be read is an error of each prediction. */
warpline_model* warpline_model_open(const char* lua, const char* hardware_path);
void warpline_model_close(warpline_model* model);

/* A parameter keeps its value until it is set again. */
void warpline_model_set(warpline_model* model, const char* name, double value);
void warpline_model_set_text(warpline_model* model, const char* name, const char* value);

/* The predicted time, or -1. */
double warpline_model_seconds(warpline_model* model);

/* Sets the parameter to the value with the least predicted time, and returns that one's index, or -1. */
int warpline_model_choose(warpline_model* model, const char* name, const char* const* values, int count);

/* Why the last prediction failed, with the model's line. Empty if it did not. It holds until the next one. */
const char* warpline_model_error(const warpline_model* model);
/* NOLINTEND(readability-identifier-naming, modernize-use-using) */

#ifdef __cplusplus
}
#endif

#endif
